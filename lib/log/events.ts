import type { JSONValue, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { runs } from '@/db/schema/log';

export type RunRow = typeof runs.$inferSelect;
export type RunError = NonNullable<RunRow['error']>;

/** What a run was asked to do, and where it stands in its tree. */
export type RunRequest = Pick<RunRow, 'role' | 'origin' | 'rootId' | 'parentId' | 'callId' | 'message'> & {
  /** When it was accepted. */
  submittedAt: string;
  /** `provider/model`, when the sender chose one. */
  model?: string;
  /** The sender's IANA time zone, which decides what "today" means. */
  timeZone?: string;
};

/** Signatures and the like. Stored as they came, and sent back in place. */
type FromProvider = { providerMetadata?: SharedV4ProviderMetadata };

export type TextPart = { type: 'text' | 'reasoning'; text: string } & FromProvider;

export type ToolCall = {
  type: 'tool-call';
  /** Our own id. Providers reuse theirs, or give none. */
  id: string;
  name: string;
  input: JSONValue;
  /** Set when the arguments were cut off or were no JSON object: the text as it came. Such a call never runs. */
  malformed?: string;
} & FromProvider;

export type ContentPart = TextPart | ToolCall;

/** A count that the provider did not give is null. Input includes the cached tokens, output the reasoning. */
export type Usage = {
  inputTokens: number | null;
  cachedTokens: number | null;
  cacheWriteTokens: number | null;
  outputTokens: number | null;
  reasoningTokens: number | null;
};

export type ModelReply = {
  content: ContentPart[];
  finishReason: string;
  usage: Usage;
  /** US dollars, or null where the price is unknown. */
  cost: number | null;
  firstTokenMs: number | null;
};

export type ToolOutcome =
  /** `output` is the whole result. The model reads `summary` where there is one, and else `output` as JSON. */
  | { status: 'ok'; output: JSONValue; summary?: string }
  /** `skipped` never started, `denied` was not allowed to, and `interrupted` started with an unknown effect. */
  | { status: 'error' | 'skipped' | 'denied' | 'interrupted'; error: string };

export type Ending =
  | { status: 'completed'; stopReason: 'answered' | 'command' | 'budget' | 'length' }
  | { status: 'cancelled'; stopReason: 'cancelled' }
  | { status: 'failed'; stopReason: 'error' | 'crashed'; error: RunError };

type Payloads = {
  'run.queued': RunRequest;
  /** `facts` ride with the user's message: the time, and whatever else is true only now. */
  'run.started': { facts: string };
  /** The worker shut down in good order and left the run to the next. */
  'run.paused': Record<string, never>;
  'run.resumed': { after: 'pause' | 'crash' };
  'run.finished': Ending;
  'cancel.requested': Record<string, never>;
  /** From here on requests go to this model, with the instructions and the tool set that have these hashes. */
  'context.configured': { model: string; instructions: string; tools: string };
  /** Words from the engine to the model. With `wrapUp`, the next step has no tools and is the run's last. */
  'context.noted': { text: string; wrapUp?: 'budget' };
  /** The request is the configuration in force and the messages that the events before this one make. */
  'model.requested': { step: number; attempt: number; toolChoice?: 'none' };
  'model.responded': ModelReply;
  /** `retryInMs` is null when no other attempt follows. */
  'model.failed': { error: RunError; retryInMs: number | null };
  /** The person pressed stop. `text` is what they had read by then. */
  'model.stopped': { text: string };
  /** A call that the engine made, not the model: a slash command. */
  'engine.called': ToolCall;
  'tool.started': { callId: string; name: string };
  'tool.finished': { callId: string; name: string } & ToolOutcome;
};

type EventType = keyof Payloads;

/** An event before the log has given it a place and a time. */
export type NewEvent = { [Type in EventType]: { runId: string; type: Type; data: Payloads[Type] } }[EventType];

export type LogEvent = NewEvent & { seq: number; at: string };

export type EventOf<Type extends EventType> = Extract<LogEvent, { type: Type }>;

/**
 * Streamed, never logged. A delta belongs to the last `model.requested` before it, and `offset` is how much of that
 * attempt's text (or reasoning) came earlier.
 */
export type Delta = { runId: string; type: 'text.delta' | 'reasoning.delta'; data: { text: string; offset: number } };

export type LiveEvent = LogEvent | Delta;

export const textOf = (content: ContentPart[], type: TextPart['type'] = 'text'): string =>
  content.map((part) => (part.type === type ? part.text : '')).join('');

export const callsOf = (content: ContentPart[]): ToolCall[] => content.filter((part) => part.type === 'tool-call');
