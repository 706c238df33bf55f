import dynamic from 'next/dynamic';
import { cn } from '@/components/ui/cn';
import { Skeleton } from '@/components/ui/skeleton';

export type ChartProps = {
  title: string;
  /** The horizontal axis: days to scale, or `labels` at even steps. */
  dates?: string[];
  labels?: string[];
  lines: { name: string; values: (number | null | undefined)[] }[];
  /** A value with its unit, for the tooltip. */
  format(value: number): string;
  /** A value on the axis, where a plain number will not do. */
  tick?(value: number): string;
  /** Levels to mark, such as zero. A lone line is filled up or down to the only one. */
  levels?: number[];
};

const LinePlot = dynamic(async () => (await import('./line-plot')).LinePlot, {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

/** Text colours. The first line takes that of the chart. */
export const LINE_COLORS = [
  '',
  'text-series-2',
  'text-series-3',
  'text-series-4',
  'text-series-5',
  'text-series-6',
  'text-series-7',
  'text-series-8',
];

export function LineName({ index, name }: { index: number; name: string }) {
  return (
    <span className="inline-flex items-center gap-1.5">
      <span className={cn('h-0.5 w-3 shrink-0 rounded-full bg-current text-primary', LINE_COLORS[index])} />
      {name}
    </span>
  );
}

export function LineChart({ className, legend, ...chart }: ChartProps & { className?: string; legend?: boolean }) {
  return (
    <div className="space-y-1">
      {legend && (
        <div className="flex flex-wrap gap-x-4 text-muted-foreground text-xs">
          {chart.lines.map(({ name }, index) => (
            <LineName key={name} index={index} name={name} />
          ))}
        </div>
      )}
      <div className={cn('h-52 text-primary', className)}>
        <LinePlot {...chart} />
      </div>
    </div>
  );
}
