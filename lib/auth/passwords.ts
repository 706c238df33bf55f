import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { passwords } from '@/db/schema/access';
import { recordAudit } from '@/lib/log/audit';

export const newPassword = z.string().min(12).max(128);

/** A stored hash does not name these, so a change would lock every user out. */
const COST = { N: 16_384, r: 16, p: 1, maxmem: 2 ** 26 };

export const scryptHex = (password: string, salt: string, bytes: number, cost: ScryptOptions) =>
  new Promise<string>((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, bytes, cost, (error, key) =>
      error ? reject(error) : resolve(key.toString('hex')),
    );
  });

let lastHashMs = 100;

/** `salt:key`, both in hex. */
async function hashWith(salt: string, password: string): Promise<string> {
  const startedAt = performance.now();
  const key = await scryptHex(password, salt, 64, COST);
  lastHashMs = performance.now() - startedAt;
  return `${salt}:${key}`;
}

/** Inside a transaction it stays the user's until that ends. */
export async function storedHash(db: Database, userId: string): Promise<string | undefined> {
  const [stored] = await db.select().from(passwords).where(eq(passwords.userId, userId)).for('update');
  return stored?.hash;
}

/** For a user who does not exist it takes as long, and no processor time, so made-up addresses hold nobody up. */
export async function isPassword(hash: string | undefined, password: string): Promise<boolean> {
  if (!hash) return sleep(lastHashMs, false);
  const [salt = ''] = hash.split(':');
  return timingSafeEqual(Buffer.from(await hashWith(salt, password)), Buffer.from(hash));
}

/** Hashes first, so that no transaction waits for that, and gives the function that stores the hash. */
export async function preparePassword(db: Database, password: string) {
  const hash = await hashWith(randomBytes(16).toString('hex'), password);
  return async function store(userId: string) {
    await db.insert(passwords).values({ userId, hash }).onConflictDoUpdate({ target: passwords.userId, set: { hash } });
    await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.password_set', target: userId });
  };
}
