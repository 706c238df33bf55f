import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Diff } from '@/components/ui/diff';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { Replay } from '@/lib/agent/replay/replay';
import { Hint, usePortion } from './section';

export function ReplayReport({ runId }: { runId: string }) {
  const t = useTranslations('traces.replay');
  const { data, error, refetch } = useQuery({
    queryKey: ['traces', 'replay', runId],
    queryFn: ({ signal }) => api<Replay>(`/api/v1/runs/${runId}/replay`, { signal }),
  });
  const { shown, more } = usePortion(data?.differences.length ?? 0, 20, 'entries');
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-12" />;
  return (
    <>
      <p role="status" className="font-medium">
        {t('result', { steps: data.steps, count: data.differences.length })}
      </p>
      <Hint>{t('about')}</Hint>
      {[...data.differences.slice(0, shown).entries()].map(([place, { step, part, name = '', recorded, today }]) => (
        <section key={place} className="space-y-1">
          <h3 className="font-medium text-xs">{t(`parts.${part}`, { step, name })}</h3>
          <Diff before={recorded ?? ''} after={today ?? ''} />
        </section>
      ))}
      {more}
    </>
  );
}
