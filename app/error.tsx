'use client';

import { CircleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function ErrorPage() {
  const t = useTranslations();
  return (
    <div className="pt-[20dvh]">
      <EmptyState icon={CircleAlert} title={t('shell.crashed.title')} description={t('shell.crashed.description')}>
        {/* A reload also cures the commonest cause: scripts that an upgrade has replaced. */}
        <Button onClick={() => location.reload()}>{t('ui.tryAgain')}</Button>
      </EmptyState>
    </div>
  );
}
