import { type Messages, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { totalsOf } from '@/lib/traces/spans/totals';
import { useFigures } from './use-figures';

export function Metrics({ children }: { children: ReactNode }) {
  return <dl className="flex flex-wrap gap-x-6 gap-y-2">{children}</dl>;
}

export function Metric({ name, children }: { name: keyof Messages['traces']['field']; children: ReactNode }) {
  const t = useTranslations('traces.field');
  return (
    <div className="min-w-0">
      <dt className="text-muted-foreground text-xs">{t(name)}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </div>
  );
}

export function UsageMetrics({ totals }: { totals: ReturnType<typeof totalsOf> }) {
  const { count, cost, duration } = useFigures();
  const rare = (['cacheWriteTokens', 'reasoningTokens'] as const).filter((name) => totals[name]);
  return (
    <>
      {totals.firstTokenMs !== null && <Metric name="firstToken">{duration(totals.firstTokenMs)}</Metric>}
      {(['inputTokens', 'cachedTokens', 'outputTokens', ...rare] as const).map((name) => (
        <Metric key={name} name={name}>
          {count(totals[name])}
        </Metric>
      ))}
      <Metric name="cost">{cost(totals.cost, totals.modelCalls)}</Metric>
    </>
  );
}
