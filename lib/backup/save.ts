import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { messageOf } from '@/lib/base/errors';
import { contentOf, readBackup } from './format';

/** Also as 0.1.0 named them. Other programs have `.part` files too. */
const DRAFT = /(\.finbayes-|^(finbayes|replaced)-\d{8}T[\d.]+Z\.jsonl\.gz\.)[0-9a-f]{8}\.part$/;

export const datedName = (label: string) => `${label}-${new Date().toISOString().replace(/[-:]/g, '')}.jsonl.gz`;

/** Undefined on a file system that has no locks. */
function lock(descriptor: number): boolean | undefined {
  try {
    return tryLock(descriptor);
  } catch {
    return undefined;
  }
}

/** Removes what killed backups left in a folder. A draft that is being written is locked. */
export async function removeDrafts(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(() => [])).filter((each) => DRAFT.test(each))) {
    const draft = await open(join(folder, name), 'r+').catch(() => undefined);
    if (draft && lock(draft.fd)) await rm(join(folder, name), { force: true });
    await draft?.close();
  }
}

/** The file gets its name only once it is on disk and has been read back whole. Gives its size in words. */
export async function saveBackup(file: string, download: () => Promise<AsyncIterable<Uint8Array>>): Promise<string> {
  const path = `${file}.finbayes-${randomUUID().slice(0, 8)}.part`;
  const discard = () => rmSync(path, { force: true });
  process.once('exit', discard);
  try {
    await removeDrafts(dirname(file));
    const draft = await open(path, 'wx+', 0o600);
    try {
      lock(draft.fd);
      await writeFile(draft, await download());
      await draft.sync();
      const { rows } = await readBackup(contentOf(draft));
      await rename(path, file);
      return `${rows} rows, ${((await draft.stat()).size / 1e6).toFixed(1)} MB`;
    } finally {
      await draft.close();
    }
  } catch (error) {
    discard();
    throw new Error(`No backup was saved: ${messageOf(error).replace(path, file)}`);
  } finally {
    process.off('exit', discard);
  }
}
