'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api, type Json } from '@/components/api';
import { ForecastRows } from '@/components/forecasts/forecast-rows';
import { FORECASTS } from '@/components/forecasts/forecasts-api';
import { UnreadResults } from '@/components/triggers/unread';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import type { Today } from '@/lib/forecasts/today';
import { Moves } from './moves';
import { Part } from './part';
import { Waiting } from './waiting';

const WEEKS = [
  { name: 'due', href: '/forecasts?status=open' },
  { name: 'closed', href: '/forecasts?status=resolved' },
] as const;

export function TodayView() {
  const t = useTranslations('today');
  const { data, error, isPending, refetch } = useQuery({
    queryKey: [FORECASTS, 'today'],
    queryFn: () => api<Json<Today>>('/api/v1/today'),
    refetchInterval: 60_000,
  });
  return (
    <Screen width="wide">
      <PageHeader title={t('title')} description={t('about')} />
      <div className="grid @4xl:grid-cols-[1fr_22rem] items-start gap-6">
        <div className="min-w-0 space-y-6">
          {isPending && <Skeleton className="h-48" />}
          {error && <ErrorState error={error} onRetry={refetch} />}
          {data && <Waiting today={data} />}
          <UnreadResults />
          {data &&
            WEEKS.map(({ name, href }) => (
              <Part
                key={name}
                title={t(`${name}.title`)}
                href={href}
                empty={data[name].length === 0 && t(`${name}.none`)}
              >
                <ForecastRows forecasts={data[name]} />
              </Part>
            ))}
        </div>
        <Moves />
      </div>
    </Screen>
  );
}
