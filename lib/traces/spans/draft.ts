import type { LogEvent } from '@/lib/log/events';
import { RUN_SPAN, type Span, type WaitSpan } from './types';

/** The spans of a run so far. Each change is put down to the event being read, and makes a new object. */
export function draftSpans() {
  const spans = new Map<string, Span>();
  let event: LogEvent | undefined;
  let now = 0;
  let waitId = '';

  const put = (span: Span) => void spans.set(span.id, span);

  /** The common fields of a span that begins with this event. */
  function begin(id: string, parentId = RUN_SPAN) {
    const depth = (spans.get(parentId)?.depth ?? -1) + 1;
    return { id, parentId, depth, start: now, end: null, events: event ? [event] : [] };
  }

  function change<Changed extends Span>(id: string, fields: (span: Changed) => Partial<Changed> = () => ({})) {
    const span = spans.get(id) as Changed | undefined;
    if (span && event) put({ ...span, ...fields(span), events: [...new Set([...span.events, event])] });
  }

  /** A wait for a person that ends with no decision was cancelled. */
  function endWait(decision?: WaitSpan['decision']) {
    change<WaitSpan>(waitId, ({ approval }) => ({
      end: now,
      decision: approval && (decision ?? { status: 'cancelled', note: null }),
    }));
    waitId = '';
  }

  function wait(reason: WaitSpan['reason'], fields?: Partial<WaitSpan>) {
    endWait();
    waitId = `${reason}-${event?.seq}`;
    put({ ...begin(waitId, fields?.approval?.callId), kind: 'wait', reason, ...fields });
  }

  /** Each span straight after its parent or its elder sibling's descendants. */
  function inOrder(): Span[] {
    const children = new Map<string | null, Span[]>();
    for (const span of spans.values()) {
      const siblings = children.get(span.parentId) ?? [];
      children.set(span.parentId, siblings);
      siblings.push(span);
    }
    const under = (id: string | null): Span[] => children.get(id)?.flatMap((span) => [span, ...under(span.id)]) ?? [];
    return under(null);
  }

  return {
    read(next: LogEvent) {
      event = next;
      // Workers' clocks differ, and a span must not end before it starts.
      now = Math.max(now, Date.parse(next.at));
    },
    now: () => now,
    lastSeq: () => event?.seq ?? 0,
    get: (id: string) => spans.get(id),
    stillOpen: () => [...spans.values()].filter((span) => span.end === null),
    put,
    begin,
    change,
    wait,
    endWait,
    inOrder,
  };
}

export type Draft = ReturnType<typeof draftSpans>;
