import { ZoomIn, ZoomOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { cn } from '@/components/ui/cn';
import { IconButton } from '@/components/ui/icon-button';
import { percent, ticksOf } from './axis';
import { ROW_GRID } from './span-row';
import { useFigures } from './use-figures';

/** `from` is how far into the run the axis begins. `cut` says that it leaves waits out. */
type Props = { from: number; length: number; cut: boolean; zoomed: boolean; onZoom(zoomed: boolean): void };

export function Ruler({ from, length, cut, zoomed, onZoom }: Props) {
  const t = useTranslations('traces.run');
  const { duration } = useFigures();
  function label(tick: number) {
    if (!from) return tick ? duration(tick) : 0;
    return tick ? `+${duration(tick)}` : duration(from);
  }
  return (
    <div
      className={cn(
        ROW_GRID,
        'h-8 shrink-0 overflow-hidden border-b text-muted-foreground text-xs [scrollbar-gutter:stable]',
      )}
    >
      <span className={cn('truncate', !cut && 'pointer-coarse:invisible')}>{t(cut ? 'cut' : 'keys')}</span>
      <div aria-hidden className="relative h-full">
        {ticksOf(length).map((tick) => (
          <span
            key={tick}
            className="absolute bottom-0 whitespace-nowrap border-l pb-1.5 pl-1 @max-xl:even:hidden"
            style={{ left: percent(tick, length) }}
          >
            {label(tick)}
          </span>
        ))}
      </div>
      <IconButton
        label={t(zoomed ? 'zoomOut' : 'zoomIn')}
        className="relative -mr-1.5 justify-self-end bg-background"
        onClick={() => onZoom(!zoomed)}
      >
        {zoomed ? <ZoomOut /> : <ZoomIn />}
      </IconButton>
    </div>
  );
}
