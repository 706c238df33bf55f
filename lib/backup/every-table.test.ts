import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decrypt } from '@/lib/base/encryption';
import { readSettings } from '@/lib/base/settings';
import { catchUp } from '@/lib/log/derived/derive';
import { openRuntime } from '@/lib/runtime';
import { version } from '@/package.json';
import { AUDITED } from '@/testing/audited-routes';
import { BACKUP_SECRET, backUp, contentsOf, linesIn, restore, tablesIn } from '@/testing/backups';
import { atEnd } from '@/testing/database';
import { calling, testRuntime } from '@/testing/runtime';
import { chat, ended, pairChat, play, request, runtime, send } from '@/testing/uses';
import { PASSING_TABLES } from './format';
import { webhookSecret } from './last-secret';

const { db } = runtime;

/** They hold work in passing, or copies from the data sources. */
const MAY_BE_EMPTY = ['inbox', 'pending_imports', 'source_cache', 'cached_listings', 'pairing_codes'];

async function fill() {
  const skipped = /^DELETE (?!.*pairings)|download|v1\/restore|sign-out|resume|rules/;
  for (const [name, [, use]] of Object.entries(AUDITED)) if (!skipped.test(name)) await use();
  await send('PUT', '/rules', { role: '*', tool: 'fetch_page', rule: 'deny' });
  await pairChat();
  await send('POST', '/memories', { text: 'Holds 贵州茅台 📈,\u2028and writes "quotes" and \\N.' });
  play({ text: 'Fine.' });
  const { id } = await chat();
  await send('POST', `/runs/${id}/judge`);
  await send('POST', '/chat/completions', { model: 'finbayes', messages: [{ role: 'user', content: 'Hello' }] });
  play(calling(['quote', { symbol: 'AAPL' }]), { text: 'AAPL closed at 125.67.' });
  await ended(await send('POST', '/runs', { message: 'What does AAPL cost?' }));
  play(calling(['ask_user', { question: 'Which year?' }]));
  await ended(await send('POST', '/runs', { message: 'How did it do?' }));
  const busy = async () => (await db.raw('select from sessions where job_id is not null')).rowCount;
  await expect.poll(busy, { timeout: 60_000 }).toBe(0);
  await catchUp(db);
}

test('every table goes to the embedded database and comes back the same', async () => {
  await fill();
  const backup = await backUp(runtime);
  const tables = tablesIn(backup);
  const { rows } = await db.raw("select tablename from pg_tables where schemaname = 'public'");
  expect([...Object.keys(tables), 'migrations', ...PASSING_TABLES].sort()).toEqual(
    rows.map((row) => row.tablename).sort(),
  );
  // A new table needs a row from `fill`, so that the next release's kept backup has one.
  expect(Object.keys(tables).filter((name) => !tables[name].length && !MAY_BE_EMPTY.includes(name))).toEqual([]);
  if (process.env.KEEP_BACKUP) writeFileSync(`lib/backup/releases/${version}.jsonl.gz`, backup);

  const home = mkdtempSync(join(tmpdir(), 'finbayes-restored-'));
  atEnd(() => rmSync(home, { recursive: true }));
  const other = await openRuntime(readSettings({ FINBAYES_HOME: home, FINBAYES_SECRET: BACKUP_SECRET }));
  atEnd(other.close);
  const before = await contentsOf(db);
  expect(await restore(other, backup, false, { move: true })).toMatchObject({ release: version, isSameSecret: true });
  await send('POST', '/memories', { text: 'Added after the backup.' });
  await restore(runtime, await backUp(other), true, { move: true });
  expect(await contentsOf(db)).toEqual(before);
}, 300_000);

test('with its passphrase a backup is whole under another secret', async () => {
  const passphrase = '口令 correct horse';
  const headers = {
    authorization: `Bearer ${runtime.settings.token}`,
    'FinBayes-Passphrase': encodeURIComponent(passphrase),
  };
  const backup = Buffer.from(await (await request('/v1/backup', { headers })).arrayBuffer());
  expect(JSON.stringify(linesIn(backup))).not.toContain(BACKUP_SECRET);
  await expect(backUp(runtime, 'short')).rejects.toThrow('at least 10');

  const { runtime: other } = await testRuntime({ worker: false });
  await expect(restore(other, backup, false, { passphrase: 'another one' })).rejects.toThrow('passphrase');
  expect(await restore(other, backup, false, { passphrase })).toMatchObject({
    isSameSecret: false,
    areKeysReadable: true,
  });
  const cells = JSON.stringify(await contentsOf(other.db)).match(/[0-9a-f]{80,}/g);
  const readableUnder = (secret) => cells.filter((cell) => decrypt(secret, cell));
  // So a new encrypted column cannot be forgotten.
  expect(readableUnder(BACKUP_SECRET)).toEqual([]);
  expect(readableUnder(other.settings.secret).length).toBeGreaterThan(3);
  expect(await webhookSecret(other.db, other.settings.secret)).toBe(BACKUP_SECRET);
}, 300_000);
