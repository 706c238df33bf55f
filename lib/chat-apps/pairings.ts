import { randomBytes } from 'node:crypto';
import { and, asc, eq, gt, isNull } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { users } from '@/db/schema/access';
import { chatApps, type Pairing, pairingCodes, pairings } from '@/db/schema/chat-apps';
import { outbox } from '@/db/schema/outbox';
import { hashOf } from '@/lib/auth/tokens';
import { AppError, detailed } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import { submission } from '@/lib/sessions/submit';
import { appNamed } from './apps/apps';
import type { Incoming } from './receive';

const CODE_LIFE_MS = 10 * 60_000;

/** Still the same after pairing again. */
export const destinationOf = ({ app, senderId }: Pick<Pairing, 'app' | 'senderId'>) => `${app}:${senderId}`;

/** Of a message in the outbox. */
export const isFor = (pairing: Pairing) =>
  and(eq(outbox.destination, destinationOf(pairing)), eq(outbox.ownerId, pairing.ownerId));

export const codeRequest = z.strictObject({
  locale: z.enum(['en', 'zh']).default('en'),
  timeZone: submission.shape.timeZone,
});

/** The code in a message that is nothing else. Telegram's link sends it after /start. */
export const codeIn = (text: string) =>
  /^(?:\/start\s+)?`?((?:[0-9a-f]{5}-){3}[0-9a-f]{5})`?$/i.exec(text)?.[1]?.toLowerCase();

/** 80 random bits, so guesses need no counting. It takes the place of the user's earlier code. */
export function issueCode(db: Database, ownerId: string, { locale, timeZone }: z.output<typeof codeRequest>) {
  const code = randomBytes(10)
    .toString('hex')
    .replace(/.{5}(?=.)/g, '$&-');
  const createdAt = new Date();
  const set = {
    hash: hashOf(code),
    expiresAt: new Date(Number(createdAt) + CODE_LIFE_MS),
    locale,
    timeZone: timeZone ?? null,
  };
  return db.transaction(async () => {
    await db
      .insert(pairingCodes)
      .values({ ownerId, ...set })
      .onConflictDoUpdate({ target: pairingCodes.ownerId, set });
    await recordAudit(db, { ownerId, by: 'person', action: 'chat_app.code_made', target: ownerId });
    const apps = await db.select().from(chatApps);
    const links = apps.flatMap(({ name, botName }) => {
      const { title, pairingLink } = appNamed(name);
      return pairingLink ? { title, url: pairingLink(botName, code) } : [];
    });
    return { code, createdAt, expiresAt: set.expiresAt, links };
  });
}

export type IssuedCode = Awaited<ReturnType<typeof issueCode>>;

/** Uses the code up, if it is a good one. Call it in a transaction. */
export async function pair(db: Database, app: string, code: string, { senderId, senderName, threadId }: Incoming) {
  const [used] = await db
    .delete(pairingCodes)
    .where(and(eq(pairingCodes.hash, hashOf(code)), gt(pairingCodes.expiresAt, new Date())))
    .returning();
  if (!used) return undefined;
  const { ownerId, locale, timeZone } = used;
  const [user] = await db.select().from(users).where(eq(users.id, ownerId));
  if (!user || user.disabled) return undefined;
  // Another bot numbers its messages anew, and they must not be taken for repeats.
  await db
    .delete(outbox)
    .where(and(eq(outbox.destination, destinationOf({ app, senderId })), isNull(outbox.occurrenceId)));
  const [pairing] = await db
    .insert(pairings)
    .values({ ownerId, app, senderId, senderName, threadId, locale, timeZone })
    .returning();
  await recordAudit(db, { ownerId, by: 'person', action: 'chat_app.paired', target: appNamed(app).title });
  return pairing && { pairing, user };
}

export const unpair = (db: Database, ownerId: string, id: string) =>
  db.transaction(async () => {
    const [gone] = await db
      .delete(pairings)
      .where(and(eq(pairings.id, id), eq(pairings.ownerId, ownerId)))
      .returning();
    if (!gone) throw new AppError('not_found', 'no_pairing');
    await recordAudit(db, { ownerId, by: 'person', action: 'chat_app.unpaired', target: appNamed(gone.app).title });
  });

export async function listPairings(db: Database, ownerId: string) {
  const rows = await db.select().from(pairings).where(eq(pairings.ownerId, ownerId)).orderBy(asc(pairings.createdAt));
  const items = rows.map(({ id, app, senderId, senderName, sessionId, error, createdAt }) => ({
    ...{ id, app, sessionId, createdAt, ...detailed('error', error) },
    name: `${appNamed(app).title} · ${senderName}`,
    destination: destinationOf({ app, senderId }),
  }));
  return { items, next: null };
}

export type ListedPairing = Awaited<ReturnType<typeof listPairings>>['items'][number];
