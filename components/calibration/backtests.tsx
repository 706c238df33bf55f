'use client';

import { History } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import { BacktestCard } from './backtest-card';
import { BacktestForm } from './backtest-form';
import { useBacktests } from './calibration-api';

export function Backtests() {
  const t = useTranslations('calibration.backtests');
  const { list, backtests } = useBacktests();
  return (
    <div className="mx-auto w-full max-w-5xl space-y-4 p-4 md:p-6">
      <PageHeader title={t('title')} description={t('about')}>
        <Button variant="outline" asChild>
          <Link href="/calibration?kind=backtest">{t('scores')}</Link>
        </Button>
      </PageHeader>
      <BacktestForm />
      {list.isPending && <Skeleton className="h-24" />}
      {list.error && <ErrorState error={list.error} onRetry={list.refetch} />}
      {backtests?.length === 0 && <EmptyState icon={History} title={t('none')} description={t('noneHint')} />}
      {backtests?.map((backtest) => (
        <BacktestCard key={backtest.id} backtest={backtest} />
      ))}
      {list.hasNextPage && (
        <Button variant="outline" className="mx-auto flex" onClick={() => list.fetchNextPage()}>
          {t('older')}
        </Button>
      )}
    </div>
  );
}
