import { timingSafeEqual } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { tokens, users } from '@/db/schema/access';
import { AppError } from '@/lib/errors';
import type { Settings } from '@/lib/settings';
import { recordAudit } from './audit';
import { isPassword, newPassword, preparePassword } from './passwords';
import { perMinute } from './rate';
import { hashOf, holderOf } from './tokens';
import { email, OWNER_ID } from './users';

export type User = Pick<typeof users.$inferSelect, 'id' | 'name' | 'role'> & { requestsPerMinute?: number | null };

const OWNER: User = { id: OWNER_ID, name: 'Owner', role: 'admin' };

const TRIES_A_MINUTE = { each: 5, all: 120 };

const password = z.string().max(128);

/** The owner's token, a user's password, or an invitation and the password that is to follow it. */
export const credentials = z.strictObject({
  token: z.string().optional(),
  email: email.optional(),
  invitation: z.string().optional(),
  password: password.optional(),
});

export const passwordChange = z.strictObject({ current: password, password: newPassword });

export async function openAccess(db: Database, settings: Settings) {
  // better-auth wants an address, and `.invalid` is reserved for ones that are none.
  await db
    .insert(users)
    .values({ ...OWNER, email: 'owner@finbayes.invalid' })
    .onConflictDoNothing();
  const expected = Buffer.from(hashOf(settings.token));
  const isOwnersToken = (token: string) => timingSafeEqual(Buffer.from(hashOf(token)), expected);
  const [countTry, countRequest] = [perMinute(db, 'sign-in attempts'), perMinute(db, 'requests')];

  // Loaded when a browser first comes: workers and API clients never need it.
  const loadCookies = async () => (await import('./cookies')).createCookies(db, settings);
  let loaded: ReturnType<typeof loadCookies> | undefined;
  const cookies = () => (loaded ??= loadCookies());

  /** `change` commits with the sign-in. Gives the headers that set the cookie. */
  async function signInAs(userId: string, headers: Headers, change?: () => Promise<void>) {
    const { issue } = await cookies();
    return db.transaction(async () => {
      await change?.();
      await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.signed_in', target: userId });
      return issue(userId, headers);
    });
  }

  async function checkPassword(who: string, userId: string | undefined, given: string): Promise<boolean> {
    await countTry(who, TRIES_A_MINUTE.each);
    await countTry('', TRIES_A_MINUTE.all);
    return isPassword(db, userId, given);
  }

  async function accept(invitation: string, given: string, headers: Headers) {
    const gone = new AppError(
      'unauthorized',
      'This invitation has been used or has run out. Ask an admin for a new one.',
    );
    const user = await holderOf(db, 'invitation', invitation);
    if (!user) throw gone;
    const { error } = newPassword.safeParse(given);
    if (error) throw new AppError('bad_request', `password: ${error.issues[0]?.message}`);
    const store = await preparePassword(db, given);
    return signInAs(user.id, headers, async () => {
      if (!(await db.delete(tokens).where(eq(tokens.hash, hashOf(invitation)))).rowCount) throw gone;
      await store(user.id);
    });
  }

  return {
    /** Who sent a request, by its bearer token or else its cookie. */
    async identify(headers: Headers): Promise<User | undefined> {
      const token = /^Bearer (.+)$/i.exec(headers.get('authorization') ?? '')?.[1];
      if (token) return isOwnersToken(token) ? OWNER : holderOf(db, 'api', token);
      return headers.has('cookie') ? (await cookies()).userOf(headers) : undefined;
    },
    /** Counts something that a user asks to be done, and refuses it past their limit. */
    admit({ id, role, requestsPerMinute }: User) {
      return countRequest(id, requestsPerMinute ?? settings.userLimits[role].requestsPerMinute);
    },
    async signIn({ token = '', email, invitation, password = '' }: z.output<typeof credentials>, headers: Headers) {
      if (invitation) return accept(invitation, password, headers);
      if (!email) {
        if (!isOwnersToken(token)) throw new AppError('unauthorized', 'That is not the token of this server.');
        return signInAs(OWNER_ID, headers);
      }
      const [user] = await db
        .select({ id: users.id })
        .from(users)
        .where(and(eq(users.email, email), eq(users.disabled, false)));
      if (!(await checkPassword(email, user?.id, password)) || !user)
        throw new AppError('unauthorized', 'The email or the password is wrong.');
      return signInAs(user.id, headers);
    },
    /** Signs every other browser out. */
    async changePassword({ id }: User, { current, password }: z.output<typeof passwordChange>, headers: Headers) {
      if (!(await checkPassword(id, id, current))) throw new AppError('bad_request', 'current: is not your password.');
      const store = await preparePassword(db, password);
      return signInAs(id, headers, () => store(id));
    },
    async signOut(headers: Headers): Promise<Headers> {
      const { userOf, revoke } = await cookies();
      return db.transaction(async () => {
        const user = await userOf(headers);
        if (user) await recordAudit(db, { ownerId: user.id, by: 'person', action: 'user.signed_out', target: user.id });
        return revoke(headers);
      });
    },
  };
}
