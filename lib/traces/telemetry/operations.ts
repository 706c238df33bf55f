// A run as spans under OpenTelemetry's GenAI conventions. What they have no name for is under `finbayes.`.
import type { AttributeValue } from '@opentelemetry/api';
import { cut } from '@/lib/base/text';
import type { ContentPart, LogEvent, ModelReply, RunError, RunRow } from '@/lib/log/events';
import { traceFold } from '../spans/spans';
import { type ModelSpan, RUN_SPAN, type Span, type ToolSpan } from '../spans/types';

// A run's words in the shapes of the GenAI conventions' opt-in attributes.

const MAX_LENGTH = 100_000;

const bounded = (text: string) => (text.length > MAX_LENGTH ? `${cut(text, MAX_LENGTH)}…` : text);

const textPart = (text: string) => ({ type: 'text', content: bounded(text) });

const partOf = (part: ContentPart) =>
  part.type === 'tool-call'
    ? { type: 'tool_call', id: part.id, name: part.name, arguments: part.input }
    : { ...textPart(part.text), type: part.type };

const fromUser = ({ message }: RunRow) => ({ role: 'user', parts: [textPart(message)] });

const fromAssistant = (parts: object[], reason: string) =>
  JSON.stringify([{ role: 'assistant', parts, finish_reason: reason }]);

function resultOf({ outcome }: ToolSpan) {
  if (!outcome) return undefined;
  return bounded(outcome.status === 'ok' ? JSON.stringify(outcome.output) : outcome.error);
}

const finishReasonOf = (reason: string) => (reason === 'tool-calls' ? 'tool_call' : reason);

function runContent(run: RunRow) {
  const answer = run.output === null ? run.answer : JSON.stringify(run.output);
  return {
    'gen_ai.input.messages': JSON.stringify([fromUser(run)]),
    'gen_ai.output.messages': answer === null ? undefined : fromAssistant([textPart(answer)], 'stop'),
  };
}

/** The input is only what is new at this step: whole requests would grow with the square of the steps. */
function modelContent(run: RunRow, { step, reply }: ModelSpan, spans: Span[]) {
  const before = spans.findLast((span) => span.kind === 'model' && span.reply && span.step < step);
  const results = spans
    .filter((span): span is ToolSpan => span.kind === 'tool' && span.parentId === (before?.id ?? spans[0]?.id))
    .map((call) => ({ role: 'tool', parts: [{ type: 'tool_call_response', id: call.id, response: resultOf(call) }] }));
  return {
    'gen_ai.input.messages': JSON.stringify(before ? results : [fromUser(run), ...results]),
    'gen_ai.output.messages': reply && fromAssistant(reply.content.map(partOf), finishReasonOf(reply.finishReason)),
  };
}

const toolContent = (span: ToolSpan) => ({
  'gen_ai.tool.call.arguments': bounded(JSON.stringify(span.call.input)),
  'gen_ai.tool.call.result': span.status === 'ok' ? resultOf(span) : undefined,
});

type Attributes = Record<string, AttributeValue | null | undefined>;

export type Operation = {
  key: string;
  parentKey?: string;
  name: string;
  start: number;
  end: number;
  attributes: Attributes;
  error?: RunError | null;
  events?: { name: string; at: number }[];
};

type Described = Pick<Operation, 'name' | 'attributes' | 'error'>;

/** Where the conventions' name for a provider is not ours. */
const PROVIDERS: Record<string, string> = { google: 'gcp.gemini' };

function modelAttributes(id?: string | null) {
  const [provider, ...name] = id?.split('/') ?? [];
  return {
    'gen_ai.provider.name': provider && (PROVIDERS[provider] ?? provider),
    'gen_ai.request.model': name.join('/') || undefined,
  };
}

function chat(model: string | null, charge: Pick<ModelReply, 'usage' | 'cost'> | undefined, more: Attributes) {
  const named = modelAttributes(model);
  const attributes = {
    'gen_ai.operation.name': 'chat',
    ...named,
    'gen_ai.usage.input_tokens': charge?.usage.inputTokens,
    'gen_ai.usage.output_tokens': charge?.usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': charge?.usage.cachedTokens,
    'gen_ai.usage.cache_creation.input_tokens': charge?.usage.cacheWriteTokens,
    'finbayes.cost_usd': charge?.cost,
    ...more,
  };
  return { name: `chat ${named['gen_ai.request.model'] ?? ''}`.trim(), attributes };
}

// Tokens stand only on the calls that used them: a backend adds up a span's descendants itself.
const agent = (run: RunRow): Attributes => ({
  'gen_ai.operation.name': 'invoke_agent',
  'gen_ai.agent.name': run.role,
  ...modelAttributes(run.model),
  'user.id': run.ownerId,
  'finbayes.run.id': run.id,
  'finbayes.run.status': run.status,
  'finbayes.run.stop_reason': run.stopReason,
  'finbayes.run.route': run.route?.route,
  'finbayes.run.origin': run.origin,
  'finbayes.run.channel': run.channel,
});

function describe(run: RunRow, span: Span, spans: Span[], content: boolean): Described | undefined {
  if (span.kind === 'run') {
    const attributes = { ...agent(run), ...(content && runContent(run)) };
    return { name: `invoke_agent ${run.role}`, attributes, error: run.error };
  }
  if (span.kind === 'model') {
    const { reply, step, attempt, error } = span;
    const more = {
      'gen_ai.response.finish_reasons': reply && [finishReasonOf(reply.finishReason)],
      'finbayes.first_token_ms': reply?.firstTokenMs,
      ...{ 'finbayes.step': step, 'finbayes.attempt': attempt },
      ...(content && modelContent(run, span, spans)),
    };
    return { ...chat(span.model ?? run.model, reply, more), error };
  }
  if (span.kind === 'tool') {
    const { call, status, outcome } = span;
    const attributes = {
      ...{ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.type': 'function' },
      ...{ 'gen_ai.tool.name': call.name, 'gen_ai.tool.call.id': call.id },
      ...(content && toolContent(span)),
    };
    const message = outcome && outcome.status !== 'ok' ? outcome.error : status;
    return { name: `execute_tool ${call.name}`, attributes, error: status === 'ok' ? null : { code: status, message } };
  }
  if (span.kind !== 'compaction' || span.compaction.method === 'stubs' || !span.compaction.call) return undefined;
  return chat(span.compaction.call.model, span.compaction.call, { 'finbayes.compaction': true });
}

const momentOf = (span: Span) => `finbayes.${'reason' in span ? span.reason : span.kind}`;

/** `content` adds messages, arguments, results and the words of errors. A fork leaves out the steps that it copied. */
export function operationsOf(run: RunRow, events: LogEvent[], conversation: string, content: boolean): Operation[] {
  const fold = traceFold();
  for (const event of events) fold.add(event);
  const spans = fold.spans();
  const forkedAt = events.findLast(({ type }) => type === 'run.forked')?.seq ?? 0;
  const own = spans.filter(({ id, events }) => id === RUN_SPAN || (events[0]?.seq ?? 0) >= forkedAt);
  const moments: Operation['events'] = [];

  function parentOf(span: Span) {
    if (span.kind === 'run') return run.parentId ? `${run.parentId} ${run.callId ?? RUN_SPAN}` : undefined;
    return `${run.id} ${span.kind === 'tool' && span.inner ? span.parentId : RUN_SPAN}`;
  }
  return own.flatMap((span) => {
    const described = describe(run, span, spans, content);
    if (!described) {
      moments.push({ name: momentOf(span), at: span.start });
      return [];
    }
    const { name, attributes, error } = described;
    const isRun = span.kind === 'run';
    const start = isRun ? run.createdAt.getTime() : span.start;
    return {
      ...{ key: `${run.id} ${span.id}`, parentKey: parentOf(span), name, start, end: Math.max(start, span.end ?? 0) },
      attributes: { ...attributes, 'gen_ai.conversation.id': conversation },
      error: error && { code: error.code, message: content ? error.message : error.code },
      events: isRun ? moments : [],
    };
  });
}
