import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Elapsed } from '@/components/traces/elapsed';
import { cn } from '@/components/ui/cn';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { Queue as State } from '@/lib/dashboard/overview';
import { RunsLink } from './runs-link';

export function Queue({ user, shownUser }: { user: string | null; shownUser?: string | null }) {
  const t = useTranslations('overview.queue');
  const { data, error, refetch } = useQuery({
    queryKey: ['overview', 'queue', user],
    queryFn: ({ signal }) => api<State>('/api/v1/overview/queue', { query: { user }, signal }),
    refetchInterval: 2000,
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-5 w-80 max-w-full" />;
  const { workerCount, workers, oldestQueuedAt } = data;
  return (
    <section aria-label={t('title')} className="flex flex-wrap items-baseline gap-x-5 gap-y-1">
      {(['running', 'queued', 'waiting'] as const).map((status) => (
        <RunsLink key={status} to={{ status, children: 'true', user: shownUser }}>
          {t(status, { count: data[status] })}
        </RunsLink>
      ))}
      {oldestQueuedAt && (
        <span className="text-muted-foreground">
          {t('oldest')} <Elapsed start={Date.parse(oldestQueuedAt)} end={null} />
        </span>
      )}
      <details>
        <summary className={cn('cursor-pointer', workerCount ? 'text-muted-foreground' : 'text-destructive')}>
          {t('workers', { count: workerCount })}
        </summary>
        <ul className="text-muted-foreground text-xs">
          {workers.map((worker) => (
            <li key={`${worker.host} ${worker.pid}`}>{t('worker', { ...worker, pid: `${worker.pid}` })}</li>
          ))}
          {!workers.length && <li>{t(workerCount ? 'adminOnly' : 'noWorker')}</li>}
        </ul>
      </details>
    </section>
  );
}
