'use client';

import { History } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { BacktestCard } from './backtest-card';
import { BacktestForm } from './backtest-form';
import { useBacktests } from './calibration-api';

export function Backtests() {
  const t = useTranslations('calibration.backtests');
  const { list, backtests } = useBacktests();
  return (
    <Screen width="wide">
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
      <ShowMore query={list} />
    </Screen>
  );
}
