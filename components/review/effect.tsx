import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { NONE } from '@/components/traces/use-figures';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import { TitledSection } from '@/components/ui/titled-section';
import { Sources } from './parts';
import { type Effect, PROPOSALS, type Proposal } from './review-api';

const DIGITS = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

function Scores({ effect }: { effect: Effect }) {
  const t = useTranslations('review.effect');
  const format = useFormatter();
  const { before, after, change, verdict, needs } = effect;
  const rows = [
    { name: 'before', count: before.count, value: before.brier, interval: before.interval },
    { name: 'after', count: after.count, value: after.brier, interval: after.interval },
    ...(change ? [{ name: 'change', count: null, ...change } as const] : []),
  ] as const;
  return (
    <>
      <p>{t(`verdict.${verdict}`, needs)}</p>
      <Table className="[&_:is(td,th):not(:first-child)]:text-right">
        <thead>
          <TableRow>
            {(['opened', 'count', 'brier', 'interval'] as const).map((name) => (
              <TableHead key={name}>{t(name)}</TableHead>
            ))}
          </TableRow>
        </thead>
        <tbody>
          {rows.map(({ name, count, value, interval }) => (
            <TableRow key={name} className="whitespace-nowrap">
              <TableCell>{t(name)}</TableCell>
              <TableCell>{count !== null && format.number(count)}</TableCell>
              <TableCell>{value === null ? NONE : format.number(value, DIGITS)}</TableCell>
              <TableCell className="text-muted-foreground">
                {interval
                  ? t('range', {
                      low: format.number(interval[0] ?? 0, DIGITS),
                      high: format.number(interval[1] ?? 0, DIGITS),
                    })
                  : NONE}
              </TableCell>
            </TableRow>
          ))}
        </tbody>
      </Table>
      <p className="text-muted-foreground text-xs">{t('caveat')}</p>
    </>
  );
}

export function LessonEffect({ proposal: { id, kind, ownerName } }: { proposal: Proposal }) {
  const t = useTranslations('review.effect');
  const { data, error, refetch } = useQuery({
    queryKey: [PROPOSALS, id, 'effect'],
    queryFn: () => api<Effect>(`${PROPOSALS}/${id}/effect`),
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-40" />;
  return (
    <>
      <TitledSection title={t('runs')}>
        <p>
          {t(kind === 'skill' ? 'loaded' : 'told', { count: data.runCount })}{' '}
          {data.runCount > data.runs.length && t('latest')}
        </p>
        <Sources sources={data.runs.map((run) => ({ ...run, kind: 'run' }))} isOwn={!ownerName} />
      </TitledSection>
      <TitledSection title={t('scores')}>
        <Scores effect={data} />
      </TitledSection>
    </>
  );
}
