import { useVirtualizer } from '@tanstack/react-virtual';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState } from 'react';
import { cn } from '@/components/ui/cn';
import type { Span } from '@/lib/log/span-types';
import { axisOver, isLeftOut, without } from './axis';
import { useClock } from './elapsed';
import { Ruler } from './ruler';
import { ROW_GRID, SpanRow } from './span-row';
import { useFollowEnd } from './use-follow-end';
import { useSpanKeys } from './use-span-keys';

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
