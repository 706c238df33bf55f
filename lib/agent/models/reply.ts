import type { LanguageModelV4StreamPart, LanguageModelV4ToolCall } from '@ai-sdk/provider';
import { newCallId } from '@/lib/agent/tools/call-id';
import type { ContentPart, TextPart, ToolCall } from '@/lib/log/events';
import type { Attempt } from './model';

function inputOf(text: string): Pick<ToolCall, 'input' | 'malformed'> {
  try {
    const input = JSON.parse(text.trim() || '{}');
    if (input?.constructor === Object) return { input };
  } catch {}
  return { input: {}, malformed: text };
}

function callOf({ toolName, input, providerMetadata }: LanguageModelV4ToolCall): ToolCall {
  return { type: 'tool-call', id: newCallId(), name: toolName, ...inputOf(input), providerMetadata };
}

/** Builds a reply's content from the parts of its stream. */
export function draftReply(onDelta: Attempt['onDelta']) {
  const content: ContentPart[] = [];

  function write(type: TextPart['type'], text: string) {
    const last = content.at(-1);
    if (last?.type === type) last.text += text;
    else content.push({ type, text });
    onDelta(type, text);
  }

  function add(part: LanguageModelV4StreamPart) {
    if (part.type === 'text-delta') write('text', part.delta);
    if (part.type === 'reasoning-delta') write('reasoning', part.delta);
    if (part.type === 'tool-call') content.push(callOf(part));
  }

  return { content, add };
}
