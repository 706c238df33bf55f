import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { countMigrations, ownTables } from '@/db/migrate';
import { AppError, problemOf, report } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { recordAudit } from '@/lib/log/audit';
import type { Backend } from '@/lib/queue/queue';
import { contentOf, PASSING_TABLES, readBackup } from './format';
import { LAST_SECRET } from './last-secret';
import { blockWrites, lockRestore, withTablesLocked } from './locks';
import { datedName, saveBackup } from './save';
import { reencrypt, secretOf } from './secret';
import { dropStages, fillStage, openStage } from './stage';
import { swapIn } from './swap';
import { writeBackup } from './write';

/** Filled by starting the server, signing in and looking around. */
const NOBODYS_WORK = [...PASSING_TABLES, 'audit', 'source_cache', 'cached_listings'];

/** Leaves out the rows that starting the server and signing in put in each of these tables. */
const PAST_THE_START: Record<string, string> = {
  users: 'offset 1',
  tokens: "where kind <> 'browser'",
  settings: `where name <> '${LAST_SECRET}'`,
};

async function refuseIfUsed(db: Database) {
  const tests = ownTables()
    .filter((table) => !NOBODYS_WORK.includes(table))
    .map((table) => `exists (select from ${quoted(table)} ${PAST_THE_START[table] ?? ''})`);
  if (!(await db.raw(`select where ${tests.join(' or ')}`)).rowCount) return;
  throw new AppError('conflict', 'already_has_data');
}

export type Upload = {
  bytes: AsyncIterable<Uint8Array> | Uint8Array[];
  replace: boolean;
  /** The old installation has stopped, and nothing in it changed after the backup. */
  move?: boolean;
  passphrase?: string;
};

async function restoreFrom(backend: Backend, settings: Settings, ownerId: string, file: FileHandle, upload: Upload) {
  const { db } = backend;
  const { home, secret } = settings;
  const { replace, move = false } = upload;
  const header = await readBackup(contentOf(file));
  if (header.migrations > countMigrations()) throw new AppError('unprocessable', 'newer_backup');
  const itsSecret = await secretOf(header, secret, upload.passphrase);
  if (!replace) await refuseIfUsed(db);
  const lock = await lockRestore(db);
  try {
    const stage = await openStage(db);
    await blockWrites(db, stage);
    await fillStage(db, stage, header, contentOf(file));
    if (itsSecret && itsSecret !== secret) await reencrypt(db, stage, itsSecret, secret);
    // Last, so that a bad file leaves no copy behind.
    const replaced = replace ? join(home, datedName('replaced')) : null;
    if (replaced) await saveBackup(replaced, () => writeBackup(db, secret));
    const { release, createdAt, rows } = header;
    const changes = await withTablesLocked(db, async () => {
      await lock.confirm();
      if (!replace) await refuseIfUsed(db);
      const swapped = await swapIn(backend, stage, move);
      await recordAudit(db, { ownerId, by: 'person', action: 'backup.restored', target: createdAt });
      return swapped;
    });
    const keys = { isSameSecret: itsSecret === secret, areKeysReadable: Boolean(itsSecret) };
    return { release, createdAt, rows, replaced, ...keys, ...changes };
  } finally {
    await lock.release();
    await dropStages(db, { unlessRestoring: true }).catch((error) => report('clearing up after a restore', error));
  }
}

/** Replaces everything or nothing. The upload goes to disk first, so that it is known to be whole before any work. */
export async function restoreBackup(backend: Backend, settings: Settings, ownerId: string, upload: Upload) {
  const path = join(settings.home, `upload-${randomUUID()}`);
  await mkdir(settings.home, { recursive: true, mode: 0o700 });
  const file = await open(path, 'wx+', 0o600);
  try {
    // With no name, it is gone however the process ends.
    await rm(path);
    await writeFile(file, upload.bytes);
    return await restoreFrom(backend, settings, ownerId, file, upload);
  } catch (error) {
    throw error instanceof AppError
      ? error
      : new AppError('unprocessable', 'restore_failed', { cause: problemOf(error) });
  } finally {
    await file.close();
  }
}

export type Restored = Awaited<ReturnType<typeof restoreBackup>>;
