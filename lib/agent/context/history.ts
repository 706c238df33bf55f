import type {
  LanguageModelV4Message,
  LanguageModelV4ToolResultOutput,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import { type ContentPart, callsOf, type LogEvent, type ToolOutcome } from '@/lib/log/events';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

export type History = {
  messages: LanguageModelV4Message[];
  model?: string;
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

function toAssistantPart(part: ContentPart): AssistantPart {
  const options = part.providerMetadata && { providerOptions: part.providerMetadata };
  if (part.type !== 'tool-call') return { type: part.type, text: part.text, ...options };
  return { type: 'tool-call', toolCallId: part.id, toolName: part.name, input: part.input, ...options };
}

function addUser({ messages }: History, text: string) {
  messages.push({ role: 'user', content: [{ type: 'text', text }] });
}

function addAssistant(history: History, content: ContentPart[]) {
  // Providers refuse a turn with neither words nor calls.
  if (!content.some((part) => part.type === 'tool-call' || (part.type === 'text' && part.text.trim()))) return;
  history.messages.push({ role: 'assistant', content: content.map(toAssistantPart) });
  history.results.clear();
  for (const { id, name } of callsOf(content)) {
    history.results.set(id, { type: 'tool-result', toolCallId: id, toolName: name, output: resultOf(NO_RESULT) });
  }
  if (history.results.size) history.messages.push({ role: 'tool', content: [...history.results.values()] });
}

/** Reasoning and signatures mean something only to the model that made them, and others refuse them. */
function withoutProviderState(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== 'assistant') return message;
  const kept = message.content.filter((part) => part.type === 'tool-call' || (part.type === 'text' && part.text));
  return { role: 'assistant', content: kept.map(({ providerOptions: _, ...part }) => part) };
}

/**
 * The one function that turns events into what a model reads. It only ever adds, so each request extends the one
 * before, except where the model changes. Failed attempts and the events that are not for the model add nothing.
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
      if (history.model !== event.data.model) history.messages = history.messages.map(withoutProviderState);
      history.model = event.data.model;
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
