import { and, eq, sql } from 'drizzle-orm';
import { users } from '@/db/schema/access';
import { chatApps, chatReplies, pairings } from '@/db/schema/chat-apps';
import type { User } from '@/lib/access/access';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import { repeat } from '@/lib/jobs/repeat';
import type { Settings } from '@/lib/settings';
import { withoutControls } from '@/lib/text';
import { APPS, type AppName, appNamed } from './apps/apps';
import { createBots } from './bots';
import { listPairings } from './pairings';
import { createPoller } from './poll';
import { type Parts, receive } from './receive';
import { forgetReplies, sendReplies, showTyping } from './send';
import { split } from './split';

export function createChatApps(backend: Backend, settings: Settings, admit: Parts['admit']) {
  const { db } = backend;
  const bots = createBots(db, settings, (app, message) => receive(parts, app, message));
  const parts: Parts = { ...backend, bots, admit };

  async function list({ role }: User) {
    const rows = await db.select().from(chatApps);
    const items = Object.entries(APPS).map(([name, { title, fields }]) => {
      const row = rows.find((each) => each.name === name);
      const error = (role === 'admin' && row?.error) || null;
      return { name: name as AppName, title, fields: Object.keys(fields.shape), botName: row?.botName ?? null, error };
    });
    return { items, next: null };
  }

  /** Sends plain text to one of the user's own destinations, and rejects unless its first part was accepted. The
   * rest follows as a reply does, so that a caller who tries again repeats nothing. */
  async function deliverTo(ownerId: string, destination: string, text: string): Promise<void> {
    const isNamed = eq(sql`${pairings.app} || ':' || ${pairings.senderId}`, destination);
    const [to] = await db
      .select({ pairingId: pairings.id, app: pairings.app, threadId: pairings.threadId })
      .from(pairings)
      .innerJoin(users, eq(users.id, pairings.ownerId))
      .where(and(eq(users.id, ownerId), eq(users.disabled, false), isNamed));
    if (!to) throw new AppError('not_found', 'That chat is not paired. Pair it in Settings, under Chat apps.');
    const { app, ...chat } = to;
    const whole = withoutControls(text);
    const [first, second] = split(whole, appNamed(app).maxLength);
    if (first) await (await bots.get(app)).send(chat.threadId, first);
    if (second) await db.insert(chatReplies).values({ ...chat, key: crypto.randomUUID(), text: whole, sentParts: 1 });
  }

  return {
    list,
    save: bots.save,
    remove: bots.remove,
    webhook: async (name: string, request: Request) => (await bots.get(name)).webhook(request),
    deliverTo,
    destinationsOf: async (ownerId: string) =>
      (await listPairings(db, ownerId)).items.map(({ destination, name }) => ({ id: destination, name })),
    /** Gives the function that stops them. */
    startTimers() {
      const poller = createPoller(db, bots);
      const timers = [
        repeat('polling chat apps', 1000, poller.poll, { atOnce: true }),
        repeat('replying in chat apps', 500, (signal) => sendReplies(parts, signal)),
        repeat('showing that a run is under way', 4000, () => showTyping(parts)),
        repeat('forgetting old replies', 3_600_000, async () => forgetReplies(db)),
      ];
      return () => Promise.all(timers.map((stop) => stop())).then(poller.release);
    },
  };
}

export type ListedApp = Awaited<ReturnType<ReturnType<typeof createChatApps>['list']>>['items'][number];
