// What the drill asks for, and a slow model that does it. A reply depends on its request alone, so any worker may ask.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ChatRequest, type Reply, startModelServer } from '../model-server';

const PAUSE_MS = 150;

type Calls = NonNullable<Reply['calls']>;

export const messageOf = (name: string, kind: Kind) => `Task ${name}: ${kind}`;

export const answerTo = (name: string) => `Task ${name} is done.`;

const saving = (name: string) => ({ name: 'write_file', input: { path: `${name}.md`, content: name } });

const forecasting = (name: string) => ({
  name: 'record_forecast',
  input: { question: `Will ${name} happen?`, probability: 0.6, resolvesOn: `${new Date().getFullYear() + 2}-01-01` },
});

const sum = { name: 'calculate', input: { expression: '6 * 7' } };

/** The calls of each step before the answer. */
const STEPS = {
  write: (name: string): Calls[] => [[sum, saving(name)], [forecasting(name)]],
  ask: (name: string): Calls[] => [[{ name: 'ask_user', input: { question: 'Go on?' } }], [saving(name)]],
  delegate: (name: string): Calls[] => {
    const tasks = ['a', 'b'].map((part) => ({ task: `Task ${name}-${part}: save` }));
    return [[{ name: 'spawn_subagents', input: { tasks } }], [forecasting(name)]];
  },
  save: (name: string): Calls[] => [[saving(name)]],
};

export type Kind = keyof typeof STEPS;

export function taskIn(text: unknown) {
  const [, name, kind] = [...String(text).matchAll(/Task (\S+): (\w+)/g)].at(-1) ?? [];
  return name ? { name, kind: kind as Kind } : undefined;
}

export async function startSlowModel() {
  const server = await startModelServer();
  const streaming = new Set<Reply>();

  server.reply(({ messages }: ChatRequest) => {
    server.requests.length = 0;
    const asked = messages.findLastIndex(({ role, content }) => role === 'user' && taskIn(content));
    const { name = '', kind = 'save' } = taskIn(messages[asked]?.content) ?? {};
    const calls = STEPS[kind](name)[messages.slice(asked).filter(({ role }) => role === 'assistant').length];
    const reply: Reply = { calls };
    async function* words() {
      streaming.add(reply);
      try {
        for (const word of (calls ? 'Let me see to it.' : answerTo(name)).split(/(?= )/))
          yield await sleep(PAUSE_MS, word);
      } finally {
        streaming.delete(reply);
      }
    }
    return Object.assign(reply, { text: words() });
  });

  return {
    url: server.url,
    close: server.close,
    /** Every reply under way breaks off before its finish reason. Gives their number. */
    cutStreams() {
      for (const reply of streaming) reply.cut = true;
      return streaming.size;
    },
  };
}

export type SlowModel = Awaited<ReturnType<typeof startSlowModel>>;
