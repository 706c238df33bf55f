import { cn } from '@/components/ui/cn';
import { useForecastWording } from './use-wording';

export type ProbabilityBar = {
  label: string;
  value: number | null;
  /** Where the bar begins, if not at zero. */
  from?: number;
  aside?: string;
  colour?: string;
};

/** Probabilities on one scale from 0 to 100%, with a line at even odds. Those with no value are left out. */
export function ProbabilityBars({ bars }: { bars: ProbabilityBar[] }) {
  const { percent } = useForecastWording();
  const given = bars.flatMap(({ value, ...bar }) => (value === null ? [] : [{ ...bar, value }]));
  return (
    <dl className="grid grid-cols-[fit-content(45%)_1fr] items-center gap-x-3 gap-y-1.5">
      {[...given.entries()].map(([place, { label, value, from = 0, aside, colour = 'bg-muted-foreground/50' }]) => (
        <div key={place} className="contents">
          <dt className="wrap-anywhere text-muted-foreground">
            {label} {aside && <span className="whitespace-nowrap text-foreground text-xs">{aside}</span>}
          </dt>
          <dd
            className="flex items-center gap-3"
            title={from ? `${percent(from)} → ${percent(value)}` : percent(value)}
          >
            <span className="relative h-2.5 flex-1 rounded-sm bg-muted">
              <span className="absolute inset-y-0 left-1/2 w-px bg-input" />
              <span
                className={cn('absolute inset-y-0 min-w-0.5 rounded-sm', colour)}
                style={{ left: `${100 * Math.min(from, value)}%`, width: `${100 * Math.abs(value - from)}%` }}
              />
            </span>
            <span className="w-12 text-right font-medium">{percent(value)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
