'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, History } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { FORECASTS } from '@/components/forecasts/forecasts-api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import type { Imported } from '@/lib/forecasts/imports/imports';
import { BacktestCard } from './backtest-card';
import { type Scored, useBacktests, useSlice, withQuery } from './calibration-api';
import { ImportForecasts, ImportNote } from './import-forecasts';
import { NothingScored } from './nothing-scored';
import { Results } from './results';
import { SliceFilters } from './slice-filters';

const CALIBRATION = '/api/v1/calibration';

export function Dashboard() {
  const t = useTranslations('calibration');
  const [slice] = useSlice();
  const [imported, setImported] = useState<Imported>();
  const { backtests = [] } = useBacktests();
  const isBacktest = slice.kind === 'backtest' || (!slice.kind && slice.backtestId);
  const backtest = isBacktest ? backtests.find(({ id }) => id === (slice.backtestId || id)) : undefined;
  // The scores follow a backtest as it goes.
  const { data, error, refetch, isPending } = useQuery({
    queryKey: [FORECASTS, CALIBRATION, slice, backtest?.progress.answered],
    queryFn: ({ signal }) => api<Scored>(CALIBRATION, { query: slice, signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <Screen width="wide">
      <PageHeader title={t('title')} description={t('about')}>
        <Button variant="outline" asChild>
          <Link href="/calibration/backtests">
            <History />
            {t('backtests.title')}
          </Link>
        </Button>
        <ImportForecasts onImported={setImported} />
        <Button variant="outline" asChild>
          <a href={withQuery(`${FORECASTS}/export`, data?.slice ?? slice)} download>
            <Download />
            {t('export')}
          </a>
        </Button>
      </PageHeader>
      <SliceFilters shown={data?.slice} backtests={backtests} />
      {imported?.source === slice.source && <ImportNote result={imported} />}
      {backtest && <BacktestCard backtest={backtest} />}
      {error && <ErrorState error={error} onRetry={refetch} />}
      {isPending && <Skeleton className="h-96" />}
      {data && !data.count && backtest?.status === 'running' && <Skeleton className="h-96" />}
      {data && !data.count && backtest?.status !== 'running' && <NothingScored slice={data.slice} />}
      {data && <Results scored={data} />}
    </Screen>
  );
}
