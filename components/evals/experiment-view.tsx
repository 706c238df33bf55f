'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsBoolean, useQueryState } from 'nuqs';
import { api } from '@/components/api';
import { useApi } from '@/components/queries';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { QueryStatus } from '@/components/ui/query-status';
import { Table, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table';
import { TitledSection } from '@/components/ui/titled-section';
import { EXPERIMENTS, type Experiment, POLL_MS } from './evals-api';
import { ExperimentCard } from './experiment-card';

type Result = Experiment['results'][number];

const TONES = { waiting: 'default', running: 'primary', passed: 'success', failed: 'destructive' } as const;

function Outcome({ result: { status, runIds, failures, strays, answer } }: { result: Result }) {
  const t = useTranslations('evals.experiments');
  return (
    <div className="wrap-anywhere space-y-0.5 text-xs">
      <Badge variant={TONES[status]}>{t(`result.${status}`)}</Badge>
      {runIds.length > 0 && (
        <Link href={`/traces/${runIds.at(-1)}`} prefetch={false} className="ml-2 text-primary underline">
          {t('trace')}
        </Link>
      )}
      <p className="whitespace-pre-line">{[...failures, ...(strays ?? [])].join('\n')}</p>
      {status === 'failed' && <p className="line-clamp-2 text-muted-foreground">{answer}</p>}
    </div>
  );
}

function Results({ experiment: { arms, results } }: { experiment: Experiment }) {
  const t = useTranslations('evals.experiments');
  const [onlyFailed, setOnlyFailed] = useQueryState('failed', parseAsBoolean.withDefault(false));
  const byCase = new Map<string, Result[]>();
  for (const result of results) byCase.set(result.name, [...(byCase.get(result.name) ?? []), result]);
  const rows = [...byCase].filter(
    ([, row]) => !onlyFailed || row.some(({ status, strays }) => status === 'failed' || strays?.length),
  );
  const toggle = (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="accent-primary"
        checked={onlyFailed}
        onChange={() => setOnlyFailed(!onlyFailed)}
      />
      {t('onlyFailed')}
    </label>
  );
  return (
    <TitledSection title={t('byCase')} aside={toggle}>
      <Table>
        <TableHeader>
          <TableHead>{t('case')}</TableHead>
          {[...arms.entries()].map(([place, { name }]) => (
            <TableHead key={place}>{name}</TableHead>
          ))}
        </TableHeader>
        <tbody className="align-top">
          {rows.map(([name, row]) => (
            <TableRow key={name}>
              <TableCell className="wrap-anywhere w-56 min-w-32">{name}</TableCell>
              {[...arms.keys()].map((place) => {
                const result = row.find(({ arm }) => arm === place);
                return (
                  <TableCell key={place} className="min-w-48">
                    {result && <Outcome result={result} />}
                  </TableCell>
                );
              })}
            </TableRow>
          ))}
        </tbody>
      </Table>
    </TitledSection>
  );
}

export function ExperimentView({ id }: { id: string }) {
  const t = useTranslations('evals.experiments');
  const router = useRouter();
  const path = `${EXPERIMENTS}/${encodeURIComponent(id)}`;
  const query = useApi<Experiment>(path, {
    queryKey: [EXPERIMENTS, id],
    refetchInterval: ({ state }) => state.data?.status === 'running' && POLL_MS,
  });
  const remove = () => api(path, { method: 'DELETE' }).then(() => router.push('/evals'));
  if (!query.data) return <QueryStatus query={query} skeleton="h-64" />;
  return (
    <>
      {query.error && <ErrorState error={query.error} onRetry={query.refetch} />}
      <ExperimentCard experiment={query.data}>
        <ConfirmDialog title={t('delete')} description={t('deleteHint')} action={t('delete')} onConfirm={remove}>
          <Button variant="outline" size="sm">
            {t('delete')}
          </Button>
        </ConfirmDialog>
      </ExperimentCard>
      <p className="text-muted-foreground text-xs">{t('method')}</p>
      <Results experiment={query.data} />
    </>
  );
}
