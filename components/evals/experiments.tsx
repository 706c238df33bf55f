'use client';

import { FlaskConical } from 'lucide-react';
import { redirect } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useUser } from '@/components/shell/user';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { Skeleton } from '@/components/ui/skeleton';
import { useExperiments } from './evals-api';
import { ExperimentCard } from './experiment-card';
import { ExperimentForm } from './experiment-form';

export function Experiments() {
  if (useUser().role !== 'admin') redirect('/evals/labels');
  const t = useTranslations('evals.experiments');
  const { list, experiments } = useExperiments();
  return (
    <>
      <ExperimentForm />
      {list.error && <ErrorState error={list.error} onRetry={list.refetch} />}
      {list.isPending && <Skeleton className="h-32" />}
      {experiments?.map((each) => (
        <ExperimentCard key={each.id} experiment={each} />
      ))}
      {experiments?.length === 0 && <EmptyState icon={FlaskConical} title={t('none')} description={t('noneHint')} />}
      <ShowMore query={list} />
    </>
  );
}
