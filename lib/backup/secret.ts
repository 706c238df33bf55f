import { randomBytes } from 'node:crypto';
import type { Database } from '@/db/database';
import { scryptHex } from '@/lib/auth/passwords';
import { OWNER_ID } from '@/lib/auth/users';
import { decrypt, encrypt } from '@/lib/base/encryption';
import { AppError } from '@/lib/base/errors';
import { fingerprintOf, type Header, PASSPHRASE_HEADER } from './format';
import { LAST_SECRET, WEBHOOK_SECRET } from './last-secret';

/** OWASP's figures for scrypt. Kept backups depend on them. */
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

/** Each column that holds what the secret encrypts. */
const ENCRYPTED = { settings: 'value', mcp_servers: 'config', chat_apps: 'config' };

export function passphraseIn(headers: Headers): string | undefined {
  try {
    return decodeURIComponent(headers.get(PASSPHRASE_HEADER) ?? '') || undefined;
  } catch {
    throw new AppError('bad_request', 'passphrase_not_encoded', { header: PASSPHRASE_HEADER });
  }
}

const keyFrom = (passphrase: string, salt: string) => scryptHex(passphrase, salt, 32, COST);

export async function encryptSecret(secret: string, passphrase: string): Promise<Header['secret']> {
  if (passphrase.length < 10) throw new AppError('bad_request', 'passphrase_short');
  const salt = randomBytes(16).toString('hex');
  return { salt, encrypted: encrypt(await keyFrom(passphrase, salt), secret) };
}

/** The secret that a backup was made under, if it can be known. */
export async function secretOf({ secret, secretPrint }: Header, own: string, passphrase?: string) {
  if (secretPrint === fingerprintOf(own)) return own;
  if (!secret || !passphrase) return undefined;
  const theirs = decrypt(await keyFrom(passphrase, secret.salt), secret.encrypted);
  if (!theirs) throw new AppError('unprocessable', 'wrong_passphrase');
  return theirs;
}

/** Moves the staged keys under this installation's secret, so that no process needs another setting or a restart. */
export async function reencrypt(db: Database, stage: string, from: string, to: string): Promise<void> {
  for (const [table, column] of Object.entries(ENCRYPTED)) {
    for (const { name, value } of (await db.raw(`select name, ${column} as value from ${stage}.${table}`)).rows) {
      const text = decrypt(from, value);
      if (text) await db.raw(`update ${stage}.${table} set ${column} = $2 where name = $1`, [name, encrypt(to, text)]);
    }
  }
  await db.raw(`update ${stage}.settings set value = $2 where name = $1`, [LAST_SECRET, fingerprintOf(to)]);
  await db.raw(`insert into ${stage}.settings (name, value, owner_id) values ($1, $2, $3) on conflict do nothing`, [
    WEBHOOK_SECRET,
    encrypt(to, from),
    OWNER_ID,
  ]);
}
