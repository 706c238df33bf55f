import { useQuery } from '@tanstack/react-query';
import { api } from '@/components/api';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { ToolWidget } from '@/components/widgets/tool-widget';
import type { Version } from './imports-api';

/** The version in use, through the same tool that the agent reads it with. */
export function ImportChart({ version: { id, symbol, firstDate, lastDate } }: { version: Version }) {
  const json = { symbol, from: firstDate, to: lastDate };
  const { data, error, refetch } = useQuery({
    queryKey: ['import-chart', id],
    queryFn: () => api<{ output: unknown }>('/api/v1/tools/price_history', { json }),
  });
  if (data) return <ToolWidget name="price_history" output={data.output} />;
  return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-80" />;
}
