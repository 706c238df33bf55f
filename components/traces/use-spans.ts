import { useEffect, useState } from 'react';
import { useVisible } from '@/components/use-visible';
import type { LiveEvent } from '@/lib/log/events';
import { traceFold } from '@/lib/traces/spans/spans';
import type { Span } from '@/lib/traces/spans/types';

const DRAW_EVERY_MS = 50;
const RECONNECT_MS = 1000;

/** A run's spans, live until it ends. `dropped` holds from a lost connection until the next one opens. */
export function useSpans(runId: string | undefined) {
  const [fold] = useState(traceFold);
  const [spans, setSpans] = useState<Span[]>([]);
  const [dropped, setDropped] = useState(false);
  const visible = useVisible();

  useEffect(() => {
    if (!runId || !visible || fold.spans()[0]?.end) return;
    let source: EventSource;
    let drawing: number | undefined;
    let retrying: number | undefined;

    function draw() {
      drawing = undefined;
      setSpans(fold.spans());
    }

    function connect() {
      source = new EventSource(`/api/v1/runs/${runId}/events?cursor=${fold.lastSeq()}`);
      source.onopen = () => setDropped(false);
      source.onmessage = ({ data }) => {
        const event: LiveEvent = JSON.parse(data);
        fold.add(event);
        if (event.type === 'run.finished') source.close();
        if (!drawing) drawing = window.setTimeout(draw, DRAW_EVERY_MS);
      };
      // Left to itself, an EventSource gives up for good on a proxy's 502.
      source.onerror = () => {
        source.close();
        setDropped(true);
        retrying = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    return () => {
      source.close();
      clearTimeout(retrying);
    };
  }, [runId, fold, visible]);

  return { spans, dropped };
}
