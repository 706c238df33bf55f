import type { LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { callsOf, type EventOf, type NewEvent } from '@/lib/log/events';
import { resultText } from '../context/messages';
import { bySteps } from './recording';

type Place = {
  /** The step whose request it is in. What follows the last reply counts as one step more. */
  step: number;
  part: 'route' | 'instructions' | 'tool' | 'result' | 'note' | 'compaction' | 'ending';
  /** The tool, where it is about one. */
  name?: string;
};

/** Null where one side has nothing. */
export type Difference = Place & { recorded: string | null; today: string | null };

type Configuration = EventOf<'context.configured'>['data'];

const isRequest = (event: NewEvent) => event.type === 'model.requested';

/** All that a run's events decide about its requests and its end, as text by place. */
function factsOf(events: NewEvent[], first: Configuration | undefined, promptOf: (hash: string) => unknown) {
  const facts = new Map<string, Place & { text: string }>();
  const seen = new Set<string>();
  const calls = new Set<string>();
  let configuration = first;
  for (const [index, step] of bySteps(events).entries()) {
    const add = (part: Place['part'], text: string, name?: string, key = name) =>
      facts.set(`${index} ${part} ${key}`, { step: index + 1, part, name, text });
    /** Instructions and definitions are in every request, and are reported at the first. */
    const addOnce = (part: Place['part'], text: string, name?: string) =>
      seen.has(text) || (seen.add(text) && add(part, text, name));
    for (const { type, data } of step) {
      if (type === 'context.configured') configuration = data;
      if (type === 'model.requested' && configuration && !seen.has(configuration.instructions + configuration.tools)) {
        seen.add(configuration.instructions + configuration.tools);
        addOnce('instructions', String(promptOf(configuration.instructions)));
        for (const tool of promptOf(configuration.tools) as LanguageModelV4FunctionTool[]) {
          addOnce('tool', JSON.stringify(tool, null, 2), tool.name);
        }
      }
      if (type === 'model.responded') for (const { id } of callsOf(data.content)) calls.add(id);
      if (type === 'engine.called') calls.add(data.id);
      if (type === 'tool.finished' && calls.has(data.callId)) add('result', resultText(data), data.name, data.callId);
      if (type === 'route.decided') add('route', `${data.route}, by ${data.by}`);
      if (type === 'context.noted') add('note', data.text, undefined, data.about);
      if (type === 'context.compacted') add('compaction', data.method);
      if (type === 'run.finished') add('ending', `${data.status}: ${data.stopReason}`);
    }
  }
  return facts;
}

/** One fold makes the requests of both, so where these agree the requests were the same, byte for byte. */
export function differencesOf(
  recorded: NewEvent[],
  replayed: NewEvent[],
  first: Configuration | undefined,
  promptOf: (hash: string) => unknown,
): Difference[] {
  const [then, now] = [factsOf(recorded, first, promptOf), factsOf(replayed, first, promptOf)];
  // A request that only one of them made has nothing to be compared with. The ending tells of it.
  const lastStep = Math.min(...[recorded, replayed].map((events) => events.findLast(isRequest)?.data.step ?? 1));
  return [...new Map([...then, ...now])]
    .map(([key, { text: _, ...place }]) => ({
      ...place,
      recorded: then.get(key)?.text ?? null,
      today: now.get(key)?.text ?? null,
    }))
    .filter(
      ({ step, part, recorded, today }) =>
        recorded !== today && (step <= lastStep || part === 'ending' || part === 'note'),
    )
    .sort((a, b) => a.step - b.step);
}
