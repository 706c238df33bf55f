import { and, desc, eq, isNull } from 'drizzle-orm';
import { type Pairing, pairings } from '@/db/schema/chat-apps';
import { runs } from '@/db/schema/log';
import { outbox } from '@/db/schema/outbox';
import type { Backend } from '@/lib/queue/queue';
import { cancelRun } from '@/lib/sessions/cancel';
import { isFor } from './pairings';
import { decide } from './requests';
import { wordsFor } from './words';

/** Gives what to say, if anything. */
type Command = (backend: Backend, pairing: Pairing, rest: string) => Promise<string | undefined>;

const help: Command = async (_, pairing) => wordsFor(pairing).help;

export const COMMANDS = {
  help,
  start: help,
  async new({ db }, pairing) {
    await db.update(pairings).set({ sessionId: null }).where(eq(pairings.id, pairing.id));
    return wordsFor(pairing).fresh;
  },
  /** Each run says for itself that it has stopped. The newest goes first, so that none starts in another's place. */
  async stop(backend, pairing) {
    const going = await backend.db
      .select({ run: runs })
      .from(outbox)
      .innerJoin(runs, eq(runs.id, outbox.runId))
      .where(and(isFor(pairing), eq(outbox.status, 'pending'), isNull(runs.finishedAt)))
      .orderBy(desc(outbox.id));
    for (const { run } of going) await cancelRun(backend, run);
    return going.length ? undefined : wordsFor(pairing).idle;
  },
  approve: (backend, pairing, rest) => decide(backend, pairing, 'approve', rest),
  reject: (backend, pairing, rest) => decide(backend, pairing, 'reject', rest),
  revise: (backend, pairing, rest) => decide(backend, pairing, 'revise', rest),
} satisfies Record<string, Command>;

/** Before a question, each of these sets how it is answered. */
const MODES = ['quick', 'research', 'plan'] as const;

export const isMode = (name?: string): name is (typeof MODES)[number] => MODES.some((mode) => mode === name);

const NAMES = ['unpair', ...MODES, ...(Object.keys(COMMANDS) as (keyof typeof COMMANDS)[])] as const;
const COMMAND = new RegExp(`^[/!](${NAMES.join('|')})(?:@\\w+)?(?:[_\\s]+|$)`, 'i');

/** Any other word after a slash is the agent's to read, as the name of a skill or a tool. */
export function commandIn(text: string) {
  const [whole = '', name] = COMMAND.exec(text) ?? [];
  return { name: NAMES.find((known) => known === name?.toLowerCase()), rest: text.slice(whole.length) };
}
