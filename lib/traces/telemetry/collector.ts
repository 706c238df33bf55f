// Loaded only when a collector is set.
import { createHash } from 'node:crypto';
import { type HrTime, SpanKind, SpanStatusCode, TraceFlags } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { and, eq, isNotNull, or } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { readRunEvents } from '@/lib/log/read';
import type { Telemetry } from './export';
import { type Operation, operationsOf } from './operations';

/** Well under the limits of common collectors, in characters of attributes. */
const REQUEST_SIZE = 1_000_000;

const resource = defaultResource()
  .merge(resourceFromAttributes({ 'service.name': 'finbayes' }))
  .merge(detectResources({ detectors: [envDetector] }));

const hrTime = (ms: number): HrTime => [Math.floor(ms / 1000), Math.round((ms % 1000) * 1e6)];

/** The ids follow from the log, so a tree that is sent again after a crash is the same trace. */
function spanOf(rootId: string, operation: Operation): ReadableSpan {
  const { key, parentKey, name, start, end, attributes, error, events = [] } = operation;
  const contextOf = (text: string) => ({
    traceId: rootId.replaceAll('-', ''),
    spanId: createHash('sha256').update(text).digest('hex').slice(0, 16),
    traceFlags: TraceFlags.SAMPLED,
  });
  const given = Object.entries({ ...attributes, 'error.type': error?.code }).filter(([, value]) => value != null);
  return {
    name,
    kind: attributes['gen_ai.operation.name'] === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL,
    spanContext: () => contextOf(key),
    parentSpanContext: parentKey ? contextOf(parentKey) : undefined,
    ...{ startTime: hrTime(start), endTime: hrTime(end), duration: hrTime(end - start), ended: true },
    status: error ? { code: SpanStatusCode.ERROR, message: error.message } : { code: SpanStatusCode.UNSET },
    attributes: Object.fromEntries(given) as ReadableSpan['attributes'],
    events: events.map(({ name, at }) => ({ name, time: hrTime(at) })),
    ...{ resource, instrumentationScope: { name: 'finbayes' }, links: [] },
    ...{ droppedAttributesCount: 0, droppedEventsCount: 0, droppedLinksCount: 0 },
  };
}

/** Gives the function that sends one tree, and resolves once the collector has taken all of it. */
export function treeSender(db: Database, { url, content }: Telemetry) {
  const exporter = new OTLPTraceExporter({ url });
  const send = (spans: ReadableSpan[]) =>
    new Promise<void>((resolve, reject) =>
      exporter.export(spans, ({ code, error }) => (code ? reject(error ?? new Error('It was refused.')) : resolve())),
    );

  return async (rootId: string): Promise<void> => {
    const tree = await db
      .select()
      .from(runs)
      .where(or(eq(runs.id, rootId), and(eq(runs.rootId, rootId), isNotNull(runs.parentId))));
    const root = tree.find(({ id }) => id === rootId);
    if (!root) return;
    const operations: Operation[] = [];
    for (const run of tree) {
      operations.push(...operationsOf(run, await readRunEvents(db, run), root.sessionId, content));
    }
    let size = 0;
    const batch: ReadableSpan[] = [];
    for (const operation of operations) {
      batch.push(spanOf(rootId, operation));
      size += JSON.stringify(operation.attributes).length;
      if (size < REQUEST_SIZE && operation !== operations.at(-1)) continue;
      await send(batch.splice(0));
      size = 0;
    }
  };
}
