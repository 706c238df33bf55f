import { useVirtualizer } from '@tanstack/react-virtual';
import { useTranslations } from 'next-intl';
import { memo, useEffect, useMemo, useRef } from 'react';
import { gistOf } from '@/components/chat/readable';
import { useServerWords } from '@/components/server-words';
import { cn } from '@/components/ui/cn';
import { Markdown } from '@/components/ui/markdown';
import { cut } from '@/lib/base/text';
import { detailOf } from '@/lib/log/events';
import type { Span } from '@/lib/traces/spans/types';
import { Verbatim } from './section';
import { SpanName } from './span-name';
import { Status, statusOf } from './status';

const RESULT_LENGTH = 300;

function isTold(span: Span): boolean {
  if (span.kind === 'model') return Boolean(span.text || span.reasoning || span.error);
  if (span.kind === 'mark') return span.reason !== 'skills' && span.reason !== 'memory';
  return span.kind !== 'check' && !(span.kind === 'wait' && span.reason === 'queue');
}

function Words({ span, message }: { span: Span; message: string }) {
  const inWords = useServerWords();
  if (span.kind === 'run') return <Verbatim text={message} first={1000} />;
  if (span.kind === 'child') return <Verbatim text={span.node.title ?? ''} />;
  if (span.kind === 'mark') return <Verbatim text={span.text} first={600} />;
  if (span.kind === 'wait') return <Verbatim text={span.decision?.note ?? ''} />;
  if (span.kind === 'model') {
    return (
      <>
        {span.reasoning && (
          <Verbatim text={span.reasoning} first={400} className="border-l-2 pl-3 text-muted-foreground" />
        )}
        {span.text && <Markdown streaming={span.end === null}>{span.text}</Markdown>}
        {span.error && <Verbatim text={inWords(span.error)} className="text-destructive" />}
      </>
    );
  }
  if (span.kind !== 'tool') return null;
  const { call, outcome } = span;
  const result =
    outcome?.status === 'ok'
      ? (outcome.summary ?? JSON.stringify(outcome.output))
      : inWords(outcome && detailOf(outcome));
  return (
    <div className="wrap-anywhere font-mono text-xs">
      <p className="line-clamp-2">{cut(gistOf(call.input), RESULT_LENGTH)}</p>
      <p className="line-clamp-3 text-muted-foreground">{cut(result, RESULT_LENGTH)}</p>
    </div>
  );
}

type EntryProps = { span: Span; message: string; isSelected: boolean; onSelect(id: string): void };

const Entry = memo(function Entry({ span, message, isSelected, onSelect }: EntryProps) {
  const status = statusOf(span);
  const isNotable = status && span.kind !== 'run' && !['ok', 'completed'].includes(status);
  return (
    <div
      className={cn(
        'space-y-1 px-4 py-2',
        isSelected && 'shadow-[inset_2px_0_var(--color-primary)]',
        span.kind === 'tool' && 'pl-9',
      )}
    >
      <button type="button" className="flex max-w-full items-center gap-2 text-xs" onClick={() => onSelect(span.id)}>
        <SpanName span={span} />
        {isNotable && <Status status={status} />}
      </button>
      <Words span={span} message={message} />
    </div>
  );
});

type Props = { spans: Span[]; message: string; selectedId?: string; onSelect(id: string): void };

/** A run as a conversation. It keeps to the selected span, or to the nearest after it that has anything to tell. */
export function Transcript({ spans, message, selectedId, onSelect }: Props) {
  const t = useTranslations('traces.tab');
  const told = useMemo(() => spans.filter(isTold), [spans]);
  const scroller = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: told.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 72,
    overscan: 4,
  });
  const position = useMemo(() => {
    const selected = spans.findIndex(({ id }) => id === selectedId);
    return spans.slice(0, Math.max(selected, 0)).filter(isTold).length;
  }, [spans, selectedId]);
  useEffect(() => rows.scrollToIndex(position), [rows, position]);
  return (
    <section ref={scroller} aria-label={t('transcript')} className="h-full overflow-y-auto">
      <div className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const span = told[index] as Span;
          return (
            <div
              key={span.id}
              ref={rows.measureElement}
              data-index={index}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              <Entry span={span} message={message} isSelected={span.id === selectedId} onSelect={onSelect} />
            </div>
          );
        })}
      </div>
    </section>
  );
}
