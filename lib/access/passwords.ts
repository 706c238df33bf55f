import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { accounts, signIns } from '@/db/schema/access';
import { recordAudit } from './audit';

export const newPassword = z.string().min(12, 'must be at least 12 characters').max(128);

const scrypt = () => import('better-auth/crypto');

/** It takes as long for a user who does not exist. */
export async function isPassword(db: Database, userId: string | undefined, password: string): Promise<boolean> {
  const { hashPassword, verifyPassword } = await scrypt();
  const [account] = userId
    ? await db.select({ hash: accounts.password }).from(accounts).where(eq(accounts.userId, userId))
    : [];
  return account?.hash ? verifyPassword({ hash: account.hash, password }) : hashPassword(password).then(() => false);
}

/** Hashes first, so that no transaction waits for that. The function that it gives also ends the user's sign-ins. */
export async function preparePassword(db: Database, password: string) {
  const hash = await (await scrypt()).hashPassword(password);
  return async function store(userId: string) {
    await db.delete(accounts).where(eq(accounts.userId, userId));
    await db
      .insert(accounts)
      .values({ id: randomUUID(), userId, accountId: userId, providerId: 'credential', password: hash });
    await db.delete(signIns).where(eq(signIns.userId, userId));
    await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.password_set', target: userId });
  };
}
