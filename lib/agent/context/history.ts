import type {
  LanguageModelV4Message,
  LanguageModelV4ToolResultOutput,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import { type ContentPart, callsOf, type LogEvent, type ToolCall, type ToolOutcome } from '@/lib/log/events';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

export type History = {
  messages: LanguageModelV4Message[];
  /** The messages of runs that have not started, by run. */
  queued: Map<string, string>;
  /** The results of the last step, by call. Each has its place from the start, so that no call is ever unpaired. */
  results: Map<string, LanguageModelV4ToolResultPart>;
};

export const emptyHistory = (): History => ({ messages: [], queued: new Map(), results: new Map() });

const NO_RESULT: ToolOutcome = { status: 'interrupted', error: 'Interrupted, effect unknown.' };

function resultOf(outcome: ToolOutcome): LanguageModelV4ToolResultOutput {
  if (outcome.status !== 'ok') return { type: 'error-text', value: outcome.error };
  return { type: 'text', value: outcome.summary ?? JSON.stringify(outcome.output) };
}

/** A model may make a name up. Providers refuse a whole history over one name outside this alphabet. */
const nameOf = ({ name }: ToolCall) => name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';

/** Anthropic refuses a block of only white space. Gemini may put its signature on one. */
const isBlank = (part: AssistantPart) => part.type === 'text' && !part.text.trim() && !part.providerOptions;

function toAssistantPart(part: ContentPart): AssistantPart {
  const options = part.providerMetadata && { providerOptions: part.providerMetadata };
  if (part.type !== 'tool-call') return { type: part.type, text: part.text, ...options };
  return { type: 'tool-call', toolCallId: part.id, toolName: nameOf(part), input: part.input, ...options };
}

function addUser({ messages }: History, text: string) {
  messages.push({ role: 'user', content: [{ type: 'text', text }] });
}

function addAssistant(history: History, content: ContentPart[]) {
  // Providers refuse a turn with neither words nor calls.
  if (!content.some((part) => part.type === 'tool-call' || (part.type === 'text' && part.text.trim()))) return;
  history.messages.push({ role: 'assistant', content: content.map(toAssistantPart).filter((part) => !isBlank(part)) });
  history.results.clear();
  for (const call of callsOf(content)) {
    const output = resultOf(NO_RESULT);
    history.results.set(call.id, { type: 'tool-result', toolCallId: call.id, toolName: nameOf(call), output });
  }
  if (history.results.size) history.messages.push({ role: 'tool', content: [...history.results.values()] });
}

/**
 * Reasoning and signatures mean something only to the model that made them, and others refuse them. Anthropic also
 * binds a signature to the instructions and tools that it was made under.
 */
function withoutProviderState(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== 'assistant') return message;
  const bare = message.content.map(({ providerOptions: _, ...part }) => part);
  return { role: 'assistant', content: bare.filter((part) => part.type !== 'reasoning' && !isBlank(part)) };
}

/**
 * The one function that turns events into what a model reads. It only ever adds, so each request extends the one
 * before, except where the configuration changes. Failed attempts and the events that are not for the model add nothing.
 */
export function extendHistory(history: History, event: LogEvent): void {
  switch (event.type) {
    case 'run.queued':
      history.queued.set(event.runId, event.data.message);
      break;
    case 'run.started':
      addUser(history, `${event.data.facts}\n\n${history.queued.get(event.runId)}`);
      break;
    case 'run.finished':
      history.queued.delete(event.runId);
      break;
    case 'context.configured':
      history.messages = history.messages.map(withoutProviderState);
      break;
    case 'context.noted':
      addUser(history, event.data.text);
      break;
    case 'model.responded':
      addAssistant(history, event.data.content);
      break;
    case 'model.stopped':
      addAssistant(history, [{ type: 'text', text: event.data.text }]);
      break;
    case 'engine.called':
      addAssistant(history, [event.data]);
      break;
    case 'tool.finished': {
      const result = history.results.get(event.data.callId);
      if (result) result.output = resultOf(event.data);
      break;
    }
  }
}

export function historyOf(events: LogEvent[]): LanguageModelV4Message[] {
  const history = emptyHistory();
  for (const event of events) extendHistory(history, event);
  return history.messages;
}
