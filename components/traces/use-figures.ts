import { useFormatter, useTranslations } from 'next-intl';
import type { RunUsage } from '@/lib/log/usage';

export const NONE = '–';

/** How a trace writes its times, counts and costs. */
export function useFigures() {
  const format = useFormatter();
  const t = useTranslations('traces.figures');

  function duration(ms: number | null): string {
    if (ms === null) return NONE;
    if (ms < 999.5) return t('milliseconds', { ms: Math.max(0, Math.round(ms)) });
    if (ms < 59_950) return t('seconds', { s: format.number(ms / 1000, { maximumSignificantDigits: 3 }) });
    const seconds = Math.round(ms / 1000);
    const minutes = Math.floor(seconds / 60);
    if (minutes < 60) return t('minutes', { m: minutes, s: seconds % 60 });
    return t('hours', { h: Math.floor(minutes / 60), m: minutes % 60 });
  }

  /** With no finished step there is no price to know. */
  function cost(dollars: number | null, steps: number): string {
    if (!steps) return NONE;
    if (dollars === null) return t('unknown');
    const digits = dollars < 1 ? { maximumSignificantDigits: 3 } : {};
    return format.number(dollars, { style: 'currency', currency: 'USD', ...digits });
  }

  return {
    duration,
    cost,
    /** A run may have no step of its own yet, and children that have cost something. */
    spent: (usage: RunUsage) => cost(usage.cost, Number(usage.cost !== 0 || usage.inputTokens > 0)),
    count: (count: number | null) => (count === null ? NONE : format.number(count)),
    time: (at: string) =>
      format.dateTime(new Date(at), {
        month: 'short',
        day: 'numeric',
        hour: '2-digit',
        minute: '2-digit',
        second: '2-digit',
        hourCycle: 'h23',
      }),
    fullTime: (at: string) => format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'long' }),
  };
}
