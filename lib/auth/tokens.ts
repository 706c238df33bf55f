import { createHash, randomBytes } from 'node:crypto';
import { and, desc, eq, gt, inArray, isNull, lt, ne, or } from 'drizzle-orm';
import { z } from 'zod';
import { advisoryLock } from '@/db/advisory-lock';
import type { Database } from '@/db/database';
import { tokens, users } from '@/db/schema/access';
import { rule } from '@/i18n/problem';
import { AppError } from '@/lib/base/errors';
import { wellFormed } from '@/lib/base/text';
import { recordAudit } from '@/lib/log/audit';

const MAX_TOKENS = 50;
const HOUR_MS = 3_600_000;
const API_TOKEN_DAYS = 90;

type Token = typeof tokens.$inferSelect;

/** What a caller's API token allows. */
export type Grant = Pick<Token, 'scope' | 'expiresAt'>;

export const newToken = z.strictObject({
  name: z.string().trim().min(1).max(100).transform(wellFormed),
  scope: z.enum(['read', 'write']).optional(),
  /** Null for never. */
  expiresAt: z.iso
    .datetime({ offset: true })
    .transform((time) => new Date(time))
    .refine((time) => time > new Date() && time.getUTCFullYear() < 10_000, rule('not_future'))
    .nullish(),
});

export const inDays = (days: number): Date => new Date(Date.now() + days * 24 * HOUR_MS);

export const randomToken = (): string => `fb_${randomBytes(32).toString('base64url')}`;

/** A token is 256 random bits, so a fast hash is as good as a slow one. */
export const hashOf = (token: string): string => createHash('sha256').update(token.trim()).digest('base64url');

type Issue = Pick<Token, 'ownerId' | 'kind'> & Partial<Pick<Token, 'name'> & Grant>;

/** Only the hash is stored, so this is the one time that the token can be read. */
export async function issueToken(db: Database, issue: Issue, token = randomToken()) {
  const { ownerId, kind, name = kind, scope = 'write', expiresAt = inDays(API_TOKEN_DAYS) } = issue;
  const id = crypto.randomUUID();
  // An API token that has expired stays in its user's list, where it explains why a script stopped.
  await db
    .delete(tokens)
    .where(and(eq(tokens.ownerId, ownerId), ne(tokens.kind, 'api'), lt(tokens.expiresAt, new Date())));
  await db
    .insert(tokens)
    .values({ id, ownerId, kind, name, scope, expiresAt, hash: hashOf(token), ending: token.slice(-4) });
  return { id, token, scope, expiresAt };
}

/** The user of a token that still works, with what it allows. */
export async function holderOf(db: Database, kinds: Token['kind'][], token: string) {
  const [found] = await db
    .select()
    .from(tokens)
    .innerJoin(users, eq(users.id, tokens.ownerId))
    .where(
      and(
        eq(tokens.hash, hashOf(token)),
        inArray(tokens.kind, kinds),
        eq(users.disabled, false),
        or(isNull(tokens.expiresAt), gt(tokens.expiresAt, new Date())),
      ),
    );
  if (!found) return undefined;
  const { id, kind, scope, expiresAt, usedAt } = found.tokens;
  if (kind !== 'api') return found.users;
  if (Date.now() - Number(usedAt) > HOUR_MS)
    await db.update(tokens).set({ usedAt: new Date() }).where(eq(tokens.id, id));
  return { ...found.users, grant: { scope, expiresAt } };
}

/** Ends every sign-in, API token and link of a user's. */
export async function revokeAll(db: Database, ownerId: string): Promise<void> {
  await db.delete(tokens).where(eq(tokens.ownerId, ownerId));
}

const apiTokensOf = (ownerId: string) => and(eq(tokens.ownerId, ownerId), eq(tokens.kind, 'api'));

export async function listTokens(db: Database, ownerId: string) {
  const { id, name, ending, scope, createdAt, usedAt, expiresAt } = tokens;
  const items = await db
    .select({ id, name, ending, scope, createdAt, usedAt, expiresAt })
    .from(tokens)
    .where(apiTokensOf(ownerId))
    .orderBy(desc(createdAt));
  return { items, next: null };
}

export type ListedToken = Awaited<ReturnType<typeof listTokens>>['items'][number];

/** A token that is made with another expires no later, or an expiry would be no bar to whoever stole one. */
export function addToken(
  db: Database,
  { id: ownerId, grant }: { id: string; grant?: Grant },
  given: z.output<typeof newToken>,
) {
  const { expiresAt: wanted = inDays(API_TOKEN_DAYS) } = given;
  const expiresAt = grant?.expiresAt && (!wanted || wanted > grant.expiresAt) ? grant.expiresAt : wanted;
  return db.transaction(async () => {
    await advisoryLock(db, 'tokens', ownerId);
    if ((await db.$count(tokens, apiTokensOf(ownerId))) >= MAX_TOKENS) {
      throw new AppError('unprocessable', 'too_many_tokens', { max: MAX_TOKENS });
    }
    const issued = await issueToken(db, { ...given, ownerId, kind: 'api', expiresAt });
    const [target, detail] = [`fb_…${issued.token.slice(-4)}`, { scope: issued.scope }];
    await recordAudit(db, { ownerId, by: 'person', action: 'token.added', target, detail });
    return issued;
  });
}

export function revokeToken(db: Database, ownerId: string, id: string): Promise<void> {
  return db.transaction(async () => {
    const [revoked] = await db
      .delete(tokens)
      .where(and(apiTokensOf(ownerId), eq(tokens.id, id)))
      .returning();
    if (!revoked) throw new AppError('not_found', 'no_token');
    await recordAudit(db, { ownerId, by: 'person', action: 'token.revoked', target: `fb_…${revoked.ending}` });
  });
}
