import { useFormatter, useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { Listed } from './forecasts-api';

/** A baseline backtest's forecast is the baseline, and has none beside it. */
export const baselineBeside = ({ model, baseline }: Listed) => (model === 'baseline' ? null : baseline);

/** Whether more went into a resolved forecast's score than its first probability. The last may be the same again. */
export const wasUpdated = ({ probability, latestProbability, outcome, brier }: Listed) =>
  latestProbability !== probability || (brier !== null && Math.abs(brier - (probability - (outcome ?? 0)) ** 2) > 1e-9);

/** Probabilities, rules and holds in the reader's language. */
export function useForecastWording() {
  const t = useTranslations('forecasts');
  const format = useFormatter();
  const inWords = useServerWords();
  const { day } = useMarketFormat();
  const percent = (value: number) => format.number(value, { style: 'percent', maximumFractionDigits: 1 });
  const figure = (value: number) => format.number(value, { maximumSignificantDigits: 10 });

  function rule({ rule, resolvesOn }: Listed): string | undefined {
    if (!rule || !resolvesOn) return undefined;
    const parts = { symbol: '', versus: '', period: '', op: '', value: 0, ...rule };
    const value = rule.kind === 'return' ? `${figure(parts.value * 100)}%` : figure(parts.value);
    return t(`rules.${rule.kind}`, { ...parts, op: parts.op ?? '', value, deadline: day(resolvesOn) });
  }

  function hold({ hold, status }: Listed): string | undefined {
    if (status !== 'open' || !hold || hold.reason === 'waiting') return undefined;
    const { reason, symbol = '', date } = hold;
    const message = inWords(hold.messageDetail ?? hold.message);
    return t(`holds.${reason}`, { symbol, date: date ? day(date) : '', message });
  }

  function forecaster({ kind, model }: Pick<Listed, 'kind' | 'model'>): string {
    if (kind === 'imported') return t('who.source');
    return t(model === 'baseline' ? 'who.baseline' : 'who.agent');
  }

  const score = (value: number) => format.number(value, { minimumFractionDigits: 3, maximumFractionDigits: 3 });
  return { day, percent, figure, score, rule, hold, forecaster };
}
