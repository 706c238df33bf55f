import { useVirtualizer } from '@tanstack/react-virtual';
import { useTranslations } from 'next-intl';
import { useEffect, useRef } from 'react';
import { cn } from '@/components/ui/cn';
import type { Span } from '@/lib/log/span-types';
import { percent, ticksOf } from './axis';
import { useClock } from './elapsed';
import { ROW_GRID, SpanRow } from './span-row';
import { useFigures } from './use-figures';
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

function Ruler({ length }: { length: number }) {
  const t = useTranslations('traces.run');
  const { duration } = useFigures();
  return (
    <div
      aria-hidden
      className={cn(
        ROW_GRID,
        'h-8 shrink-0 overflow-hidden border-b text-muted-foreground text-xs [scrollbar-gutter:stable]',
      )}
    >
      <span className="truncate pointer-coarse:invisible">{t('keys')}</span>
      <div className="relative h-full">
        {ticksOf(length).map((tick) => (
          <span
            key={tick}
            className="absolute bottom-0 whitespace-nowrap border-l pb-1.5 pl-1 @max-xl:even:hidden"
            style={{ left: percent(tick, length) }}
          >
            {tick ? duration(tick) : 0}
          </span>
        ))}
      </div>
    </div>
  );
}

export function Waterfall({ spans, root, selected, onSelect, onPick }: Props) {
  const t = useTranslations('traces.run');
  const now = useClock(root.end === null);
  const end = root.end ?? spans.reduce((latest, span) => Math.max(latest, span.end ?? span.start), now);
  const axis = { start: root.start, length: Math.max(end - root.start, 1) };
  const position = spans.indexOf(selected);

  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: spans.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => rows.scrollToIndex(position), [rows, position]);

  // A live run is followed as a terminal's output is: until the reader scrolls up or picks a span.
  const atEnd = useRef(true);
  const lastTop = useRef(0);
  const following = root.end === null && selected === root;
  useEffect(() => {
    if (following && atEnd.current) scroller.current?.scrollTo({ top: spans.length * ROW_HEIGHT });
  }, [following, spans.length]);

  useSpanKeys((by) => onSelect((spans[Math.min(Math.max(position + by, 0), spans.length - 1)] ?? root).id));

  const shown = rows.getVirtualItems();
  return (
    <div className="@container flex @max-4xl:max-h-[45dvh] min-h-0 flex-col">
      <Ruler length={axis.length} />
      <div
        ref={scroller}
        data-waterfall
        role="listbox"
        tabIndex={0}
        aria-label={t('waterfall')}
        aria-activedescendant={shown.some(({ index }) => index === position) ? `span-${selected.id}` : undefined}
        className="min-h-0 grow overflow-y-auto -outline-offset-2 [scrollbar-gutter:stable]"
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          const movedUp = scrollTop < lastTop.current;
          lastTop.current = scrollTop;
          atEnd.current = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT || (atEnd.current && !movedUp);
        }}
      >
        <div className="relative" style={{ height: rows.getTotalSize() }}>
          {shown.map(({ index, start }) => {
            const span = spans[index] ?? root;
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
                <SpanRow span={span} axis={axis} />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
