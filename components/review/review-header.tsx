'use client';

import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { ScreenTabs } from '@/components/shell/screen-tabs';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { useNavigate } from '@/components/unsaved';
import { ROUNDS, roundUrl } from './review-api';

export function ReviewHeader() {
  const t = useTranslations('review');
  const navigate = useNavigate();
  const start = useMutation({
    mutationFn: () => api<{ id: string }>(ROUNDS, { method: 'POST' }),
    onSuccess: ({ id }) => navigate(roundUrl(id)),
  });
  return (
    <>
      <PageHeader title={t('title')} description={t('about')}>
        <Button variant="outline" disabled={start.isPending} onClick={() => start.mutate()}>
          <Play />
          {t('now')}
        </Button>
      </PageHeader>
      {start.error && <ErrorState error={start.error} />}
      <ScreenTabs />
    </>
  );
}
