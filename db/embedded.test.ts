import fs, { readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { messageOf } from '@/lib/base/errors';
import { freshEnvironment, onServer } from '@/testing/database';
import { openDatabase } from './database';
import { openDurablePglite } from './durable-pglite';

describe.skipIf(onServer)('the embedded database', () => {
  test('opens without its empty folders, and trims its write-ahead log as that grows', async () => {
    const { FINBAYES_HOME: home } = await freshEnvironment();
    const paths = readdirSync(home, { recursive: true }).map((path) => join(home, path));
    for (const path of paths.sort().reverse()) {
      if (statSync(path).isDirectory() && !readdirSync(path).length) rmdirSync(path);
    }
    const db = await openDatabase({ home });
    onTestFinished(db.close);
    // Each fills a segment of 16 MB.
    for (let n = 0; n < 20; n++) await db.raw(`create table t${n} (); select pg_switch_wal()`);
    await expect.poll(() => readdirSync(join(home, 'database/pg_wal')).length).toBeLessThan(14);
  });

  test('that has lost a file says what to do', async () => {
    const { FINBAYES_HOME: home } = await freshEnvironment();
    rmSync(join(home, 'database/global/pg_control'));
    expect(await openDatabase({ home }).catch(messageOf)).toContain('may be damaged');
  });

  // Tests may run as root, to whom the system refuses nothing.
  const denied = (path) => Object.assign(new Error('Denied.'), { code: 'EACCES', path });

  test("finds another user's file before Postgres does", async () => {
    const folder = join((await freshEnvironment()).FINBAYES_HOME, 'database');
    const access = vi.spyOn(fs, 'accessSync').mockImplementation((path) => {
      if (path.endsWith('pg_control')) throw denied(path);
    });
    onTestFinished(() => access.mockRestore());
    expect(await openDurablePglite(folder).catch(messageOf)).toMatch(/no permission for .*pg_control.*chown/);
  });
});
