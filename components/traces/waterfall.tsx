import { useVirtualizer } from '@tanstack/react-virtual';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import { cn } from '@/components/ui/cn';
import { IconButton } from '@/components/ui/icon-button';
import { isPlainKey } from '@/components/ui/plain-key';
import type { Span } from '@/lib/traces/spans/types';
import { axisOver, isLeftOut, percent, ticksOf, without } from './axis';
import { useClock } from './elapsed';
import { ROW_GRID, SpanRow } from './span-row';
import { useFigures } from './use-figures';

/** Keeps the end of a growing list in view, as a terminal does, until the reader scrolls up. Returns `onScroll`. */
function useFollowEnd(scroller: RefObject<HTMLElement | null>, enabled: boolean, slack: number) {
  const atEnd = useRef(true);
  const last = useRef({ top: 0, end: 0 });
  const follow = useEffectEvent((list: HTMLElement) => {
    if (enabled && atEnd.current) list.scrollTo({ top: list.scrollHeight });
    last.current = { top: list.scrollTop, end: list.scrollHeight - list.clientHeight };
  });

  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const observer = new ResizeObserver(() => follow(list));
    // The end also leaves the view when the pane shrinks, as it does under a finished run's taller header.
    for (const element of [list, ...list.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);

  return ({ currentTarget: list }: { currentTarget: HTMLElement }) => {
    const [top, end] = [list.scrollTop, list.scrollHeight - list.clientHeight];
    // A change of size can move the list too, and that is not the reader.
    const scrolledUp = top < last.current.top && end === last.current.end;
    last.current = { top, end };
    atEnd.current = end - top < slack || (atEnd.current && !scrolledUp);
  };
}

const LETTERS: Record<string, number> = { j: 1, k: -1 };
const ARROWS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** j and k move from anywhere but a field or a menu. The arrows do unless the focus is where they mean something else. */
function useSpanKeys(move: (rows: number) => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event;
    if (!isPlainKey(event) || !(target instanceof Element)) return;
    const rows = LETTERS[key] ?? (target.matches('body, [data-waterfall]') ? ARROWS[key] : undefined);
    if (!rows) return;
    event.preventDefault();
    move(rows);
  });
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}

/** `from` is how far into the run the axis begins. `cut` says that it leaves waits out. */
type RulerProps = { from: number; length: number; cut: boolean; zoomed: boolean; onZoom(zoomed: boolean): void };

function Ruler({ from, length, cut, zoomed, onZoom }: RulerProps) {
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

const ROW_HEIGHT = 32;

type Props = {
  spans: Span[];
  root: Span;
  selected: Span;
  onSelect(id: string): void;
  /** After a click or a tap, not a key. */
  onPick(): void;
};

export function Waterfall({ spans, root, selected, onSelect, onPick }: Props) {
  const t = useTranslations('traces.run');
  const clock = useClock(root.end === null);
  const now = root.end ?? spans.reduce((latest, span) => Math.max(latest, span.end ?? span.start), clock);
  const position = spans.indexOf(selected);

  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: spans.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => rows.scrollToIndex(position), [rows, position]);

  const [wasLive] = useState(root.end === null);
  const onScroll = useFollowEnd(scroller, wasLive && selected === root, ROW_HEIGHT);

  useSpanKeys((by) => onSelect((spans[Math.min(Math.max(position + by, 0), spans.length - 1)] ?? root).id));

  const shown = rows.getVirtualItems();
  const [zoomed, setZoomed] = useState(false);
  const { startIndex = 0, endIndex = 0 } = rows.range ?? {};
  const leftOut = spans.filter((span) => isLeftOut(span, now));
  const placeOf = without(leftOut);
  const drawn = ({ start, end }: Span) => ({ start: placeOf(start), end: placeOf(end ?? now) });
  // What a fork copied lies before its start.
  const first = spans[1]?.copied ? spans[1] : root;
  const axis = axisOver((zoomed ? spans.slice(startIndex || 1, endIndex + 1) : [first, root]).map(drawn), placeOf(now));
  return (
    <div className="@container flex @max-4xl:max-h-[45dvh] min-h-0 flex-col">
      <Ruler
        from={axis.start - first.start}
        length={axis.length}
        cut={leftOut.length > 0}
        zoomed={zoomed}
        onZoom={setZoomed}
      />
      <div
        ref={scroller}
        data-waterfall
        role="listbox"
        tabIndex={0}
        aria-label={t('waterfall')}
        aria-activedescendant={shown.some(({ index }) => index === position) ? `span-${selected.id}` : undefined}
        className="min-h-0 grow overflow-y-auto -outline-offset-2 [scrollbar-gutter:stable]"
        onScroll={onScroll}
      >
        <div className="relative" style={{ height: rows.getTotalSize() }}>
          {shown.map(({ index, start }) => {
            const span = spans[index] ?? root;
            const bar = drawn(span);
            return (
              // biome-ignore lint/a11y: the list keeps the focus and takes the keys, and names this as its active row.
              <div
                key={span.id}
                id={`span-${span.id}`}
                role="option"
                aria-selected={span === selected}
                aria-posinset={index + 1}
                aria-setsize={spans.length}
                className={cn(
                  ROW_GRID,
                  'absolute inset-x-0 cursor-pointer hover:bg-muted/60 aria-selected:bg-muted aria-selected:shadow-[inset_2px_0_var(--color-primary)]',
                )}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => {
                  onSelect(span.id);
                  onPick();
                }}
              >
                <SpanRow
                  span={span}
                  ms={(span.end ?? now) - span.start}
                  from={bar.start - axis.start}
                  to={bar.end - axis.start}
                  axisLength={axis.length}
                  leftOut={leftOut.includes(span)}
                />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
