'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { RefreshCw, SearchX, Target } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { settle } from '@/components/traces/settle';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { Outages } from '@/components/widgets/widget-card';
import type { Problem } from '@/i18n/problem';
import type { Page } from '@/lib/paging';
import { ForecastFilters, useForecastFilters } from './forecast-filters';
import { ForecastRows } from './forecast-rows';
import { FORECASTS, type Listed, useForecastChange } from './forecasts-api';

function NoForecasts() {
  const t = useTranslations('forecasts.list');
  const [filters, setFilters] = useForecastFilters();
  if (Object.values(filters).some(Boolean)) {
    return (
      <EmptyState icon={SearchX} title={t(filters.status === 'queue' ? 'noQueue' : 'noMatch')}>
        <Button variant="outline" onClick={() => setFilters(null)}>
          {t('clear')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Target} title={t('none')} description={t('noneHint')}>
      <Button asChild>
        <Link href="/">{t('ask')}</Link>
      </Button>
    </EmptyState>
  );
}

export function ForecastList() {
  const t = useTranslations('forecasts');
  const [filters] = useForecastFilters();
  const check = useForecastChange<undefined, { checked: number; closed: number; outagesDetail?: Problem[] }>(
    'resolve-due',
  );
  const list = useInfiniteQuery({
    queryKey: [FORECASTS, filters],
    async queryFn({ pageParam: cursor, signal }) {
      if (filters.q) await settle();
      return api<Page<Listed>>(FORECASTS, { query: { ...filters, cursor }, signal });
    },
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const forecasts = list.data?.pages.flatMap((page) => page.items);
  return (
    <Screen width="wide">
      <PageHeader title={t('title')} description={t('about')}>
        <span role="status" className="text-muted-foreground text-xs">
          {check.data && t('list.checked', { checked: check.data.checked, closed: check.data.closed })}
        </span>
        <Button variant="outline" disabled={check.isPending} onClick={() => check.mutate(undefined)}>
          <RefreshCw className={check.isPending ? 'motion-safe:animate-spin' : ''} />
          {t('list.check')}
        </Button>
      </PageHeader>
      {check.error && <ErrorState error={check.error} />}
      <Outages causes={check.data?.outagesDetail} />
      <ForecastFilters />
      {list.isPending && <Skeleton className="h-40" />}
      {forecasts && (forecasts.length ? <ForecastRows forecasts={forecasts} /> : <NoForecasts />)}
      {list.error && <ErrorState error={list.error} onRetry={list.refetch} />}
      <ShowMore query={list} />
    </Screen>
  );
}
