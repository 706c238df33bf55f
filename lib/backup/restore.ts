import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { countMigrations, ownTables } from '@/db/migrate';
import { newerRelease } from '@/db/newer-release';
import { recordAudit } from '@/lib/access/audit';
import { LAST_SECRET } from '@/lib/access/last-secret';
import { AppError, messageOf } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import type { Settings } from '@/lib/settings';
import { PASSING_TABLES, printOf, readBackup } from './format';
import { datedName, saveBackup } from './save';
import { dropStage, fillStage, openStage } from './stage';
import { swapIn } from './swap';
import { writeBackup } from './write';

/** Filled by starting the server, signing in and looking around. */
const NOBODYS_WORK = [...PASSING_TABLES, 'sign_ins', 'audit', 'source_cache', 'cached_listings'];

/** Leaves out the row that starting the server puts in each of these tables. */
const PAST_THE_START: Record<string, string> = { users: 'offset 1', settings: `where name <> '${LAST_SECRET}'` };

async function refuseIfUsed(db: Database) {
  const tests = ownTables()
    .filter((table) => !NOBODYS_WORK.includes(table))
    .map((table) => `exists (select from ${quoted(table)} ${PAST_THE_START[table] ?? ''})`);
  if (!(await db.raw(`select where ${tests.join(' or ')}`)).rowCount) return;
  throw new AppError('conflict', 'This installation already has data. To put the backup in its place, add --replace.');
}

/** From the start each time. The handle's own streams would close it when they are destroyed. */
async function* contentOf(file: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(2 ** 16), position });
    if (!bytesRead) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

export type Upload = { bytes: AsyncIterable<Uint8Array> | Uint8Array[]; replace: boolean };

async function restoreFrom(
  backend: Backend,
  { home, secret }: Settings,
  ownerId: string,
  file: FileHandle,
  replace: boolean,
) {
  const { db } = backend;
  const header = await readBackup(Readable.from(contentOf(file)));
  if (header.migrations > countMigrations()) throw new AppError('unprocessable', newerRelease('backup'));
  const before = async () => (replace ? undefined : refuseIfUsed(db));
  const after = () => recordAudit(db, { ownerId, by: 'person', action: 'backup.restored', target: header.createdAt });
  await before();
  const stage = await openStage(db);
  try {
    await fillStage(db, stage, header, Readable.from(contentOf(file)));
    // Last, so that a bad file leaves no copy behind, and little can be written between the copy and the swap.
    const replaced = replace ? join(home, datedName('replaced')) : null;
    if (replaced) await saveBackup(replaced, () => writeBackup(db, secret, ownerId));
    await swapIn(backend, stage, { before, after });
    const { release, createdAt, rows, secretPrint } = header;
    return { release, createdAt, rows, replaced, isSameSecret: secretPrint === printOf(secret) };
  } catch (error) {
    await dropStage(db, stage);
    throw error;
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
    return await restoreFrom(backend, settings, ownerId, file, upload.replace);
  } catch (error) {
    throw error instanceof AppError ? error : new AppError('unprocessable', `The restore failed: ${messageOf(error)}`);
  } finally {
    await file.close();
  }
}

export type Restored = Awaited<ReturnType<typeof restoreBackup>>;
