import { useTranslations } from 'next-intl';
import { Card } from '@/components/ui/card';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { BaseRate } from '@/lib/forecasts/base-rate';
import type { Belief } from '@/lib/forecasts/tools/beliefs';
import { ProbabilityBars } from './probability-bars';
import { useForecastWording } from './use-wording';

/** A waterfall: each piece of evidence is a bar from the belief before it to the belief after. */
export function BeliefWidget({ output: { prior, steps, posterior } }: { output: Belief }) {
  const t = useTranslations('forecasts.belief');
  const { figure } = useForecastWording();
  const moves = steps.map(({ label, likelihoodRatio, probability }, index) => ({
    label,
    value: probability,
    from: steps[index - 1]?.probability ?? prior,
    aside: `×${figure(likelihoodRatio)}`,
    colour: likelihoodRatio < 1 ? 'bg-down' : 'bg-up',
  }));
  const bars = [
    { label: t('prior'), value: prior },
    ...moves,
    { label: t('posterior'), value: posterior, colour: 'bg-primary' },
  ];
  return (
    <Card role="figure" aria-label={t('title')} className="min-w-0 space-y-3">
      <ProbabilityBars bars={bars} />
      <p className="border-t pt-2 text-muted-foreground text-xs">{t('caution')}</p>
    </Card>
  );
}

export function BaseRateWidget({ output }: { output: BaseRate }) {
  const t = useTranslations('forecasts.baseRate');
  const { percent, day } = useForecastWording();
  const { change } = useMarketFormat();
  const { probability, history, model, moveNeeded, tradingDays } = output;
  const sample =
    history &&
    t('sample', {
      count: history.independent,
      from: day(history.from),
      low: percent(history.interval90[0]),
      high: percent(history.interval90[1]),
    });
  return (
    <Card role="figure" aria-label={t('title')} className="min-w-0 space-y-3">
      <p>{t('move', { move: change(moveNeeded), days: tradingDays })}</p>
      <ProbabilityBars
        bars={[
          { label: t('history'), value: history?.frequency ?? null },
          { label: t('model'), value: model.probability },
          { label: t('blend'), value: probability, colour: 'bg-primary' },
        ]}
      />
      <p className="border-t pt-2 text-muted-foreground text-xs">
        {sample ?? t('noSample')} {t('volatility', { volatility: percent(model.volatility) })}
      </p>
    </Card>
  );
}
