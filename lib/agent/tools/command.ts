import type { JSONObject, JSONSchema7 } from '@ai-sdk/provider';
import type { ToolCall } from '@/lib/log/events';
import { newCallId } from './call-id';
import type { BoundTool, Toolbox } from './toolbox';

export const argumentsOf = ({ definition }: BoundTool): string[] =>
  Object.keys(definition.inputSchema.properties ?? {});

/** Words as a tool's input: `key=value`, or else in the order of its keys. */
export function inputFrom(words: string[], schema: JSONSchema7): JSONObject {
  const { properties = {}, required = [] } = schema;
  const typeOf = (key: string) => (typeof properties[key] === 'object' ? properties[key].type : undefined);
  const keys = Object.keys(properties);
  const texts = new Map<string, string>();
  const unnamed: string[] = [];
  for (const word of words) {
    const key = keys.find((name) => word.startsWith(`${name}=`));
    if (key) texts.set(key, word.slice(key.length + 1));
    else unnamed.push(word);
  }
  // The last place takes all the words that are left, so that `/calculate 1 + 2` needs no quotes.
  const places = keys.filter((key) => !texts.has(key) && (required.includes(key) || typeOf(key) === 'string'));
  for (const key of places) {
    const taken = unnamed.splice(0, key === places.at(-1) ? unnamed.length : 1);
    if (taken.length) texts.set(key, taken.join(' '));
  }
  const convert = (key: string, text: string) => {
    if (typeOf(key) === 'boolean') return text === 'true' || (text !== 'false' && text);
    if (typeOf(key) === 'array') return text.split(/[\s,]+/);
    return typeOf(key) === 'number' || typeOf(key) === 'integer' ? Number(text) : text;
  };
  return Object.fromEntries([...texts].map(([key, text]) => [key, convert(key, text)]));
}

/** `/price_history AAPL 2022-01-01 to=2022-12-31` as a call. Any other message, with a slash or not, is for the model. */
export function parseCommand(message: string, tools: Toolbox): ToolCall | undefined {
  const [, name = '', rest = ''] = /^\s*\/(\w+)(\s.*)?$/s.exec(message) ?? [];
  const tool = tools.get(name.toLowerCase());
  if (!tool?.callable) return undefined;
  return {
    type: 'tool-call',
    id: newCallId(),
    name: tool.name,
    input: inputFrom(rest.match(/\S+/g) ?? [], tool.definition.inputSchema),
  };
}
