'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { useApi } from '@/components/queries';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Progress } from '@/components/ui/progress';
import { QueryStatus } from '@/components/ui/query-status';
import { TitledSection } from '@/components/ui/titled-section';
import type { Spending } from '@/lib/agent/budget/daily-limit';

const PREFIXES = { chat: 'FINBAYES_DAILY', background: 'FINBAYES_BACKGROUND_DAILY' };

function useAmount() {
  const format = useFormatter();
  const dollars = { style: 'currency', currency: 'USD', maximumFractionDigits: 4 } as const;
  return (unit: string, amount: number) => format.number(amount, unit === 'cost' ? dollars : {});
}

const Variable = ({ name }: { name: string }) => (
  <code className="wrap-anywhere block text-muted-foreground text-xs">{name.toUpperCase()}</code>
);

function Lane({ lane, spent, limit }: { lane: keyof typeof PREFIXES } & Spending['chat']) {
  const t = useTranslations('permissions.limits');
  const amount = useAmount();
  const isSpent = spent.cost >= limit.cost || spent.tokens >= limit.tokens;
  return (
    <Card role="group" aria-label={t(lane)} className="space-y-3">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium">{t(lane)}</h3>
        {isSpent && <Badge variant="destructive">{t('reached')}</Badge>}
      </div>
      {(['cost', 'tokens'] as const).map((unit) => (
        <div key={unit} className="space-y-1">
          <p className="flex flex-wrap justify-between gap-x-2">
            <span>{t(`daily.${unit}`)}</span>
            <span>{t('of', { spent: amount(unit, spent[unit]), limit: amount(unit, limit[unit]) })}</span>
          </p>
          <Progress aria-label={t(`daily.${unit}`)} value={Math.min(100, (100 * spent[unit]) / limit[unit])} />
          <Variable name={`${PREFIXES[lane]}_${unit}`} />
        </div>
      ))}
    </Card>
  );
}

function Budget({ budget }: Pick<Spending, 'budget'>) {
  const t = useTranslations('permissions.limits');
  const amount = useAmount();
  return (
    <Card className="@xl:col-span-2 space-y-3">
      <div>
        <h3 className="font-medium">{t('budget')}</h3>
        <p className="text-muted-foreground text-xs">{t('budgetHint')}</p>
      </div>
      <dl className="grid @2xl:grid-cols-4 grid-cols-2 gap-3">
        {(['steps', 'tokens', 'cost', 'seconds'] as const).map((unit) => (
          <div key={unit}>
            <dt>{t(`run.${unit}`)}</dt>
            <dd>
              <span className="font-medium text-base">{amount(unit, budget[unit])}</span>
              <Variable name={`FINBAYES_MAX_${unit}`} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function Limits() {
  const t = useTranslations('permissions.limits');
  const format = useFormatter();
  const query = useApi<Spending>('/api/v1/spending', { refetchInterval: 10_000 });
  const time = query.data && format.dateTime(new Date(query.data.resetsAt), { timeStyle: 'short', hourCycle: 'h23' });
  return (
    <TitledSection title={t('title')}>
      <QueryStatus query={query} skeleton="h-80" />
      {time && <p className="text-muted-foreground">{t('about', { time })}</p>}
      {query.data && (
        <div className="grid @xl:grid-cols-2 gap-3">
          <Lane lane="chat" {...query.data.chat} />
          <Lane lane="background" {...query.data.background} />
          <Budget budget={query.data.budget} />
        </div>
      )}
    </TitledSection>
  );
}
