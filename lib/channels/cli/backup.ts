import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { readBackup } from '@/lib/backup/format';
import { messageOf } from '@/lib/errors';
import type { Settings } from '@/lib/settings';
import { type Client, withApi } from './client';
import { transfer } from './transfer';

export const datedName = (label: string) => `${label}-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.jsonl.gz`;

/** The file gets its name only once it is on disk and has been read back whole. */
export async function saveBackup(api: Client, file: string): Promise<string> {
  const draft = `${file}.${randomUUID().slice(0, 8)}.part`;
  try {
    const body = await transfer(api, '/backup');
    await pipeline(body, createWriteStream(draft, { mode: 0o600, flush: true }));
    const { rows } = await readBackup(createReadStream(draft));
    await rename(draft, file);
    return `${rows} rows, ${((await stat(file)).size / 1e6).toFixed(1)} MB`;
  } catch (error) {
    await rm(draft, { force: true });
    throw new Error(`No backup was saved: ${messageOf(error).replace(draft, file)}`);
  }
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const [given = '.', ...others] = parseArgs({ args, allowPositionals: true }).positionals;
  if (others.length) throw new Error('Give one file or folder: backup [path]');
  const isFolder = (await stat(given).catch(() => undefined))?.isDirectory();
  const file = isFolder ? join(given, datedName('finbayes')) : given;
  if (existsSync(file)) throw new Error(`${file} exists already. Give another name, or a folder.`);
  await withApi(settings, async (api) => {
    console.log(`Saved ${file} (${await saveBackup(api, file)}).`);
    console.error("The server's secret is not in it. Keep a copy of that too, to read saved keys after a restore.");
  });
}
