import { useTranslations } from 'next-intl';
import { memo } from 'react';
import { cn } from '@/components/ui/cn';
import { RUN_SPAN, type Span } from '@/lib/log/span-types';
import { cut } from '@/lib/text';
import { type Axis, percent } from './axis';
import { colourOf, SpanName } from './span-name';
import { Status } from './status';
import { useFigures } from './use-figures';

export const ROW_GRID =
  'grid grid-cols-[minmax(0,1fr)_34%_3.75rem] @xl:grid-cols-[minmax(0,1fr)_40%_3.75rem] items-center gap-2 px-4 md:pl-6';

const STRIPES = 'bg-[repeating-linear-gradient(135deg,currentColor_0_2px,transparent_2px_5px)]';

/** A mark is a moment, and a call that never started took no time. */
export const hasLength = (span: Span): boolean => (span.kind === 'tool' ? span.started : span.kind !== 'mark');

function gistOf(span: Span): string {
  if (span.kind === 'model') return span.error?.message ?? (span.text || span.reasoning);
  if (span.kind !== 'tool') return '';
  return Object.values(span.call.input ?? {})
    .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
    .join(' · ');
}

function Bar({ span, axis, length }: { span: Span; axis: Axis; length: number }) {
  const t = useTranslations('traces.field');
  const { duration } = useFigures();
  const left = `min(${percent(span.start - axis.start, axis.length)}, 100% - 3px)`;
  const colour = cn('absolute', colourOf(span));
  if (!hasLength(span)) return <div className={cn(colour, 'size-1.5 rotate-45 bg-current')} style={{ left }} />;
  const onAxis = Math.min(span.start + length, axis.start + axis.length) - Math.max(span.start, axis.start);
  const firstTokenMs = span.kind === 'model' ? span.reply?.firstTokenMs : null;
  return (
    <div
      data-bar
      className={cn(
        colour,
        'min-w-[3px] overflow-hidden rounded-xs',
        span.kind === 'run' ? 'h-1 opacity-40' : 'h-3',
        span.kind === 'wait' ? `${STRIPES} border-current border-l` : 'bg-current',
        span.end === null && 'mask-r-from-[calc(100%-0.75rem)] mask-r-to-black/30',
      )}
      style={{ left, width: percent(onAxis, axis.length) }}
    >
      {typeof firstTokenMs === 'number' && (
        <div
          title={`${t('firstToken')}: ${duration(firstTokenMs)}`}
          className="h-full max-w-[calc(100%-2px)] bg-background/60"
          style={{ width: percent(firstTokenMs, length) }}
        />
      )}
    </div>
  );
}

const Label = memo(function Label({ span }: { span: Span }) {
  const notable = (span.kind === 'model' || span.kind === 'tool') && span.status !== 'ok';
  return (
    <div className={cn('flex h-full min-w-0 items-center gap-1.5', span.parentId && 'pl-2')}>
      {span.parentId && span.parentId !== RUN_SPAN && <span className="mr-0.5 ml-1.5 h-full border-l" />}
      <SpanName span={span} />
      {notable && <Status status={span.status} labelClassName="@max-xl:sr-only" />}
      <span className="@max-md:hidden min-w-0 flex-1 truncate text-muted-foreground text-xs">
        {cut(gistOf(span), 120)}
      </span>
    </div>
  );
});

/** `end` is the span's own, or the present while it is open. */
export const SpanRow = memo(function SpanRow({ span, end, ...axis }: { span: Span; end: number } & Axis) {
  const { duration } = useFigures();
  const length = end - span.start;
  return (
    <>
      <Label span={span} />
      <div className="relative flex items-center">
        <Bar span={span} axis={axis} length={length} />
      </div>
      <span className="whitespace-nowrap text-right text-muted-foreground text-xs">
        {duration(hasLength(span) ? length : null)}
      </span>
    </>
  );
});
