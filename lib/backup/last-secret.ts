import { and, eq, ne } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { storedSettings } from '@/db/schema/settings';
import { OWNER_ID } from '@/lib/auth/users';
import { decrypt } from '@/lib/base/encryption';
import { fingerprintOf } from './format';

/** The stored setting that says which secret the database was last opened with. */
export const LAST_SECRET = 'secret.print';

/** The stored setting that holds, encrypted, the secret of the installation that a backup came from. */
export const WEBHOOK_SECRET = 'secret.webhooks';

/** What webhooks' keys are derived from. Their senders have those keys, so a restore must not change it. */
export async function webhookSecret(db: Database, secret: string): Promise<string> {
  const [stored] = await db.select().from(storedSettings).where(eq(storedSettings.name, WEBHOOK_SECRET));
  return (stored && decrypt(secret, stored.value)) ?? secret;
}

const OTHER_SECRET =
  'This database was last used with another secret. What was saved under that one cannot be read here: provider keys, ' +
  'MCP servers, chat apps, sign-ins and webhook signatures. Set FINBAYES_SECRET to the same value for every process ' +
  '(left unset, each home folder generates its own, in the file "secret"). If the old one is lost, enter the keys again.';

/** It warns and does not refuse, since a database whose secret is lost must still open. */
export async function noteSecret(db: Database, secret: string): Promise<void> {
  const value = fingerprintOf(secret);
  await db.insert(storedSettings).values({ name: LAST_SECRET, value, ownerId: OWNER_ID }).onConflictDoNothing();
  const { rowCount } = await db
    .update(storedSettings)
    .set({ value })
    .where(and(eq(storedSettings.name, LAST_SECRET), ne(storedSettings.value, value)));
  if (rowCount) console.error(OTHER_SECRET);
}
