import { existsSync } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { datedName, saveBackup } from '@/lib/backup/save';
import type { Settings } from '@/lib/base/settings';
import { withApi } from './client';
import { askPassphrase, transfer } from './transfer';

const NO_SECRET =
  "It has no passphrase, so the server's secret is not in it, and another installation cannot read its saved keys. " +
  'Set FINBAYES_BACKUP_PASSPHRASE to include the secret.';

/** A path that does not exist yet is meant as a folder if it ends in a slash or has no extension. */
async function isFolder(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  return found ? found.isDirectory() : /[/\\]$/.test(path) || !extname(path);
}

async function choosePassphrase(): Promise<string> {
  const passphrase = await askPassphrase(
    'A passphrase, so that saved keys can be restored anywhere (Enter for none): ',
  );
  if (passphrase && passphrase !== (await askPassphrase('The same again: ')))
    throw new Error('The passphrases differ, so no backup was saved.');
  return passphrase;
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const [given = '.', ...others] = parseArgs({ args, allowPositionals: true }).positionals;
  if (others.length) throw new Error('Give one file or folder: backup [path]');
  const file = (await isFolder(given)) ? join(given, datedName('finbayes')) : given;
  if (existsSync(file)) throw new Error(`${file} exists already. Give another name, or a folder.`);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const passphrase = settings.env.FINBAYES_BACKUP_PASSPHRASE ?? (await choosePassphrase());
  // By way of `exit`, which removes the draft.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  await withApi(settings, async (api) => {
    console.log(`Saved ${file} (${await saveBackup(file, () => transfer(api, '/backup', passphrase))}).`);
    if (!passphrase) console.error(NO_SECRET);
  });
}
