import { createReadStream } from 'node:fs';
import { parseArgs } from 'node:util';
import { fingerprintOf, readBackup } from '@/lib/backup/format';
import type { Restored } from '@/lib/backup/restore';
import type { Settings } from '@/lib/base/settings';
import { withApi } from './client';
import { askPassphrase, transfer } from './transfer';

const OTHER_SECRET =
  'It was made under another secret, so saved provider keys, MCP servers and chat apps cannot be read, and webhooks have ' +
  'other signing secrets.';

const REMEDY = {
  carried: 'Restore it again with its passphrase, in FINBAYES_BACKUP_PASSPHRASE.',
  lacking: 'Set FINBAYES_SECRET to that one, or enter the keys again.',
};

function describe({ rows, createdAt, release, replaced, paused, usersWithoutPassword }: Restored): string {
  const lines = [
    replaced && `The server saved its earlier data as ${replaced}.`,
    `Restored ${rows} rows, saved at ${createdAt} by FinBayes ${release}.`,
    paused.triggers && `Triggers paused: ${paused.triggers}. Resume them on the Triggers page.`,
    paused.chatApps && `Chat apps paused: ${paused.chatApps}. Resume them in Settings.`,
    usersWithoutPassword && `Users with no password: ${usersWithoutPassword}. Send each a link from the Team page.`,
  ];
  return lines.filter(Boolean).join('\n');
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const options = { replace: { type: 'boolean', default: false }, move: { type: 'boolean', default: false } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [file, ...others] = positionals;
  if (!file || others.length) throw new Error('Give one file: restore <file> [--replace] [--move]');
  const { secret, secretPrint } = await readBackup(createReadStream(file));
  const isNeeded = secret && (settings.serverUrl || secretPrint !== fingerprintOf(settings.secret));
  const passphrase =
    settings.env.FINBAYES_BACKUP_PASSPHRASE ?? (isNeeded ? await askPassphrase("The backup's passphrase: ") : '');
  await withApi(settings, async (api) => {
    // So that a token that is refused is said to be, and does not show as an upload that broke off.
    await api('/me');
    const path = `/restore?replace=${values.replace}&move=${values.move}`;
    const restored = (await (await transfer(api, path, passphrase, createReadStream(file))).json()) as Restored;
    console.log(describe(restored));
    if (!restored.areKeysReadable) console.error(OTHER_SECRET, REMEDY[secret ? 'carried' : 'lacking']);
  });
}
