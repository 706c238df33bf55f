import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDurablePglite } from './durable-pglite';

test('a first start that was killed is made again, and each commit is synced to disk', async () => {
  const folder = fs.mkdtempSync(join(tmpdir(), 'finbayes-sync-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(join(folder, 'database.new'));
  fs.writeFileSync(join(folder, 'database.new', 'PG_VERSION'), 'half');
  const pglite = await openDurablePglite(join(folder, 'database'));
  await pglite.exec('create table notes (id int)');
  const fsync = vi.spyOn(fs, 'fsyncSync');
  for (let id = 0; id < 5; id++) await pglite.query('insert into notes values ($1)', [id]);
  expect(fsync).toHaveBeenCalledTimes(5);
  await pglite.close();
});
