import { useTranslations } from 'next-intl';
import { memo } from 'react';
import { useServerWords } from '@/components/server-words';
import { cn } from '@/components/ui/cn';
import type { Problem } from '@/i18n/problem';
import { cut } from '@/lib/base/text';
import type { Span } from '@/lib/traces/spans/types';
import { percent } from './axis';
import { colourOf, SpanName } from './span-name';
import { Status, statusOf } from './status';
import { CriticalMark, taskOf } from './tree-table';
import { useFigures } from './use-figures';

export const ROW_GRID =
  'grid grid-cols-[minmax(0,1fr)_34%_3.75rem] @xl:grid-cols-[minmax(0,1fr)_40%_3.75rem] items-center gap-2 px-4 md:pl-6';

const STRIPES = 'bg-[repeating-linear-gradient(135deg,currentColor_0_2px,transparent_2px_5px)]';

/** A mark is a moment, as is stubbing, and a call that never started took no time. */
export function hasLength(span: Span): boolean {
  if (span.kind === 'compaction') return span.compaction.method !== 'stubs';
  return span.kind === 'tool' ? span.started : span.kind !== 'mark';
}

/** `ms` is how long the span took, or has so far. `from` and `to` are its ends, measured along the axis. */
type Props = { span: Span; ms: number; from: number; to: number; axisLength: number; leftOut: boolean };

function gistOf(span: Span, count: (tokens: number) => string, inWords: (problem: Problem) => string): string {
  if (span.kind === 'mark') return span.text;
  if (span.kind === 'child') return taskOf(span.node);
  if (span.kind === 'tool' && span.call.name === 'spawn_subagents') return '';
  if (span.kind === 'check') return `${span.figures.filter(({ source }) => source).length} / ${span.figures.length}`;
  if (span.kind === 'wait') return span.decision?.note ?? '';
  if (span.kind === 'compaction')
    return `${count(span.compaction.tokensBefore)} → ${count(span.compaction.tokensAfter)}`;
  if (span.kind === 'model') return span.error ? inWords(span.error) : span.text || span.reasoning;
  if (span.kind !== 'tool') return '';
  return Object.values(span.call.input ?? {})
    .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
    .join(' · ');
}

function Bar({ span, ms, from, to, axisLength, leftOut }: Props) {
  const t = useTranslations('traces.field');
  const { duration } = useFigures();
  const left = `min(${percent(from, axisLength)}, 100% - 3px)`;
  const colour = cn('absolute', colourOf(span));
  if (!hasLength(span)) return <div className={cn(colour, 'size-1.5 rotate-45 bg-current')} style={{ left }} />;
  if (leftOut) return <div className={cn(colour, 'h-4 w-1.5 -skew-x-12 border-current border-x-2')} style={{ left }} />;
  const onAxis = Math.min(to, axisLength) - Math.max(from, 0);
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
      style={{ left, width: percent(onAxis, axisLength) }}
    >
      {typeof firstTokenMs === 'number' && (
        <div
          title={`${t('firstToken')}: ${duration(firstTokenMs)}`}
          className="h-full max-w-[calc(100%-2px)] bg-background/60"
          style={{ width: percent(firstTokenMs, ms) }}
        />
      )}
    </div>
  );
}

const Label = memo(function Label({ span }: { span: Span }) {
  const { count } = useFigures();
  const inWords = useServerWords();
  const status = span.parentId ? statusOf(span) : undefined;
  return (
    <div className={cn('flex h-full min-w-0 items-center gap-1.5', span.parentId && 'pl-2')}>
      {Array.from({ length: span.depth - 1 }, (_, level) => (
        <span key={level} className="mr-0.5 ml-1.5 h-full border-l" />
      ))}
      <SpanName span={span} />
      {span.kind === 'child' && span.node.critical && <CriticalMark />}
      {status && status !== 'ok' && status !== 'completed' && (
        <Status status={status} labelClassName="@max-xl:sr-only" />
      )}
      <span className="@max-md:hidden min-w-0 flex-1 truncate text-muted-foreground text-xs">
        {cut(gistOf(span, count, inWords), 120)}
      </span>
    </div>
  );
});

export const SpanRow = memo(function SpanRow(props: Props) {
  const { duration } = useFigures();
  const { span, ms } = props;
  return (
    <>
      <Label span={span} />
      <div className="relative flex items-center">
        <Bar {...props} />
      </div>
      <span className="whitespace-nowrap text-right text-muted-foreground text-xs">
        {duration(hasLength(span) ? ms : null)}
      </span>
    </>
  );
});
