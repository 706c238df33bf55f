'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useUser } from '@/components/shell/user';
import { ErrorState } from '@/components/ui/error-state';
import { AddModel } from './add-model';
import { modelsQuery } from './queries';

/** The first screen's content while there is no model to answer. */
export function ModelSetup() {
  const t = useTranslations('setup');
  const problem = useQuery(modelsQuery).data?.problemDetail;
  if (useUser().role !== 'admin') return <p className="text-muted-foreground">{t('askAdmin')}</p>;
  return (
    <section className="grid w-full gap-3 text-left">
      <div>
        <h2 className="font-medium">{t('title')}</h2>
        <p className="text-muted-foreground">{t('intro')}</p>
      </div>
      {problem && <ErrorState error={problem} />}
      <AddModel />
    </section>
  );
}
