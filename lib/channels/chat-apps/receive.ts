import { and, eq } from 'drizzle-orm';
import { users } from '@/db/schema/access';
import { type ChatReply, chatReplies, type Pairing, pairings } from '@/db/schema/chat-apps';
import { takeTurn } from '@/db/take-turn';
import type { User } from '@/lib/access/access';
import { AppError, report } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import { type Submission, submit } from '@/lib/sessions/submit';
import type { Bots } from './bots';
import { COMMANDS, commandIn, isMode } from './commands';
import { codeIn, pair, unpair } from './pairings';
import { answerRequest } from './requests';
import { wordsFor } from './words';

/** A message in a private chat with the bot. Its `id` is the same each time that it is delivered. */
export type Incoming = Record<'id' | 'threadId' | 'senderId' | 'senderName' | 'text', string> & { hasFiles: boolean };

export type Parts = Backend & { bots: Bots; admit(user: User): Promise<void> };

type Owed = Partial<Pick<ChatReply, 'key' | 'text' | 'runId'>>;

async function ask(parts: Parts, pairing: Pairing, { id, text }: Incoming, mode?: Submission['mode']): Promise<Owed> {
  const { app, ownerId } = pairing;
  const run = await submit(parts, ownerId, {
    message: text,
    mode,
    sessionId: pairing.sessionId ?? undefined,
    timeZone: pairing.timeZone ?? undefined,
    channel: app,
    idempotencyKey: `${app} ${pairing.id} ${id}`,
  });
  await parts.db.update(pairings).set({ sessionId: run.sessionId }).where(eq(pairings.id, pairing.id));
  return { runId: run.id };
}

/** Gives what the sender is now owed, or nothing once they are no longer paired. */
async function actOn(parts: Parts, pairing: Pairing, user: User, message: Incoming): Promise<Owed | undefined> {
  const words = wordsFor(pairing);
  const { name, rest } = commandIn(message.text);
  if (name === 'unpair') {
    await unpair(parts.db, user.id, pairing.id);
    const farewell = async () => (await parts.bots.get(pairing.app)).send(message.threadId, words.unpaired);
    parts.db.afterCommit(() => void farewell().catch((error) => report('confirming an unpairing', error)));
    return undefined;
  }
  if (name !== 'stop') await parts.admit(user);
  if (codeIn(message.text)) return { text: words.alreadyPaired };
  if (message.hasFiles || !message.text) return { text: words.onlyText };
  const question = { ...message, text: rest };
  if (name === 'new' && rest) return ask(parts, { ...pairing, sessionId: null }, question);
  if (isMode(name)) return rest ? ask(parts, pairing, question, name) : { text: words.help };
  if (name) return { text: await COMMANDS[name](parts, pairing, rest) };
  return (await answerRequest(parts, pairing, message.text)) ?? ask(parts, pairing, message);
}

/** Acts on a message once. What it does and the reply that it earns commit together. Strangers get no word. */
export async function receive(parts: Parts, app: string, message: Incoming): Promise<void> {
  const { db } = parts;
  const key = `message ${message.id}`;
  const owe = ({ id }: Pairing, owed: Owed) =>
    db
      .insert(chatReplies)
      .values({ pairingId: id, key, threadId: message.threadId, ...owed })
      .onConflictDoNothing();
  const findSender = () =>
    db
      .select({ pairing: pairings, user: users })
      .from(pairings)
      .innerJoin(users, eq(users.id, pairings.ownerId))
      .where(and(eq(pairings.app, app), eq(pairings.senderId, message.senderId)));

  async function welcome() {
    const code = codeIn(message.text);
    const paired = code && (await pair(db, app, code, message));
    if (!paired) return;
    const words = wordsFor(paired.pairing);
    await owe(paired.pairing, { text: `${words.paired(paired.user.name)}\n\n${words.help}` });
  }

  try {
    await db.transaction(async () => {
      await takeTurn(db, `chat app ${app}`, message.senderId);
      const [sender] = await findSender();
      if (!sender) return welcome();
      const { pairing, user } = sender;
      const isRepeat = await db.$count(
        chatReplies,
        and(eq(chatReplies.pairingId, pairing.id), eq(chatReplies.key, key)),
      );
      if (user.disabled || isRepeat) return;
      const owed = await actOn(parts, pairing, user, message);
      if (owed) await owe(pairing, owed);
    });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    // A flood is told of the limit once a minute, and does not get a flood in return.
    const once = error.code === 'too_many' ? `limit ${Math.floor(Date.now() / 60_000)}` : key;
    for (const { pairing } of await findSender()) await owe(pairing, { key: once, text: error.message });
  }
}
