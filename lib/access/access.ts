import { createHash, timingSafeEqual } from 'node:crypto';
import type { Database } from '@/db/database';
import { users } from '@/db/schema/access';
import { AppError } from '@/lib/errors';
import type { Settings } from '@/lib/settings';
import { recordAudit } from './audit';

export type User = Pick<typeof users.$inferSelect, 'id' | 'name' | 'role'>;

const OWNER: User = { id: 'owner', name: 'Owner', role: 'admin' };

const digest = (text: string) => createHash('sha256').update(text).digest();

export async function openAccess(db: Database, settings: Settings) {
  // better-auth wants an address, and `.invalid` is reserved for ones that are none.
  await db
    .insert(users)
    .values({ ...OWNER, email: 'owner@finbayes.invalid' })
    .onConflictDoNothing();
  const expected = digest(settings.token);
  const isOwnersToken = (token: string) => timingSafeEqual(digest(token.trim()), expected);

  // Loaded when a browser first comes: workers and API clients never need it.
  const loadCookies = async () => (await import('./cookies')).createCookies(db, settings);
  let loaded: ReturnType<typeof loadCookies> | undefined;
  const cookies = () => (loaded ??= loadCookies());

  return {
    /** Who sent a request, by its bearer token or else its cookie. */
    async identify(headers: Headers): Promise<User | undefined> {
      const token = /^Bearer (.+)$/i.exec(headers.get('authorization') ?? '')?.[1];
      if (token) return isOwnersToken(token) ? OWNER : undefined;
      return headers.has('cookie') ? (await cookies()).userOf(headers) : undefined;
    },
    /** Gives the headers that set the cookie. */
    async signIn(token: string, headers: Headers): Promise<Headers> {
      if (!isOwnersToken(token)) throw new AppError('unauthorized', 'That is not the token of this server.');
      const { issue } = await cookies();
      return db.transaction(async () => {
        await recordAudit(db, { ownerId: OWNER.id, by: 'person', action: 'user.signed_in', target: OWNER.id });
        return issue(OWNER.id, headers);
      });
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
