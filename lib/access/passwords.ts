import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { passwords } from '@/db/schema/access';
import { recordAudit } from '@/lib/log/audit';

export const newPassword = z.string().min(12).max(128);

/** A stored hash does not name these, so a change would lock every user out. */
const COST = { N: 16_384, r: 16, p: 1, maxmem: 2 ** 26 };

let lastHashMs = 100;

/** `salt:key`, both in hex. */
function hashWith(salt: string, password: string): Promise<string> {
  const startedAt = performance.now();
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 64, COST, (error, key) => {
      lastHashMs = performance.now() - startedAt;
      return error ? reject(error) : resolve(`${salt}:${key.toString('hex')}`);
    }),
  );
}

/** For a user who does not exist it takes as long, and no processor time, so made-up addresses hold nobody up. */
export async function isPassword(db: Database, userId: string | undefined, password: string): Promise<boolean> {
  const [stored] = await db
    .select()
    .from(passwords)
    .where(eq(passwords.userId, userId ?? ''));
  if (!stored) return sleep(lastHashMs, false);
  const [salt = ''] = stored.hash.split(':');
  return timingSafeEqual(Buffer.from(await hashWith(salt, password)), Buffer.from(stored.hash));
}

/** Hashes first, so that no transaction waits for that, and gives the function that stores the hash. */
export async function preparePassword(db: Database, password: string) {
  const hash = await hashWith(randomBytes(16).toString('hex'), password);
  return async function store(userId: string) {
    await db.insert(passwords).values({ userId, hash }).onConflictDoUpdate({ target: passwords.userId, set: { hash } });
    await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.password_set', target: userId });
  };
}
