import { useFormatter, useTranslations } from 'next-intl';
import { NONE, useFigures } from '@/components/traces/use-figures';
import { Badge } from '@/components/ui/badge';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { Summary } from './evals-api';

type Arm = Summary['arms'][number];
type Change = { value: number; interval: number[] | null } | null | undefined;

const TONES = { better: 'success', worse: 'destructive', unclear: 'default' } as const;
const NOTE = 'whitespace-nowrap text-muted-foreground text-xs';

function Difference({ change, write }: { change: Change; write: (size: number) => string }) {
  const t = useTranslations('evals.arms');
  if (!change) return null;
  const signed = (value: number) => `${value < 0 ? '−' : '+'}${write(Math.abs(value))}`;
  const [low, high] = change.interval?.map(signed) ?? [];
  return (
    <div className={NOTE}>
      {signed(change.value)} {low && high && t('range', { low, high })}
    </div>
  );
}

function Share({ arm, measure }: { arm: Arm; measure: 'passed' | 'faithful' }) {
  const t = useTranslations('evals.arms');
  const format = useFormatter();
  const [share, change] = [arm[measure], arm.change?.[measure]];
  if (!share) return <TableCell>{NONE}</TableCell>;
  const [low = '', high = ''] = share.interval.map((end) => format.number(end, { style: 'percent' }));
  return (
    <TableCell>
      <div className="flex items-center gap-1.5 whitespace-nowrap">
        <span className="font-medium">{t('share', { count: share.count, of: share.of })}</span>
        <span className={NOTE}>{t('range', { low, high })}</span>
        {change && <Badge variant={TONES[change.verdict]}>{t(change.verdict)}</Badge>}
      </div>
      <Difference change={change} write={(size) => t('points', { points: Math.round(size * 100) })} />
    </TableCell>
  );
}

/** Each arm's results, and beneath them its paired difference from the first. */
export function ArmTable({ arms }: { arms: Arm[] }) {
  const t = useTranslations('evals.arms');
  const figures = useFigures();
  const shares = arms.some(({ fields }) => fields) ? (['passed', 'faithful'] as const) : (['passed'] as const);
  const writers = {
    seconds: (seconds: number) => figures.duration(seconds * 1000),
    tokens: (tokens: number) => figures.count(Math.round(tokens)),
    cost: (cost: number) => figures.cost(cost, 1),
  };
  const means = ['seconds', 'tokens', 'cost'] as const;
  return (
    <Table className="tabular-nums">
      <thead>
        <TableRow>
          {(['arm', ...shares, ...means] as const).map((column) => (
            <TableHead key={column}>{t(column)}</TableHead>
          ))}
        </TableRow>
      </thead>
      <tbody className="align-top">
        {[...arms.entries()].map(([place, arm]) => (
          <TableRow key={place} className="last:border-0">
            <TableCell className="min-w-32 font-medium">
              {arm.name}
              {!arm.name.includes(arm.model ?? '') && <div className={`${NOTE} font-normal`}>{arm.model}</div>}
            </TableCell>
            {shares.map((measure) => (
              <Share key={measure} arm={arm} measure={measure} />
            ))}
            {means.map((measure) => (
              <TableCell key={measure} className="whitespace-nowrap">
                {arm[measure] === null ? NONE : writers[measure](arm[measure])}
                <Difference change={arm.change?.[measure]} write={writers[measure]} />
              </TableCell>
            ))}
          </TableRow>
        ))}
      </tbody>
    </Table>
  );
}
