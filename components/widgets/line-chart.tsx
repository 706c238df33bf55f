import dynamic from 'next/dynamic';
import { cn } from '@/components/ui/cn';
import { Skeleton } from '@/components/ui/skeleton';
import { LineName } from './line-name';
import type { ChartProps } from './line-plot';

const LinePlot = dynamic(async () => (await import('./line-plot')).LinePlot, {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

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
