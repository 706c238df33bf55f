import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, inject, test, vi } from 'vitest';
import { openDatabase } from '@/db/database';
import { atEnd, onServer } from '@/testing/database';
import { startModelServer } from '@/testing/model-server';
import { startPostgres } from '@/testing/postgres';
import { startProduct } from '@/testing/product-process';
import { findPostgres } from '@/testing/programs.js';
import { deferred } from '@/testing/runtime';

const noise = (bytes) => randomBytes(bytes).toString('base64');

/** A small disk of the test's own. Mounting one takes root, on Linux. */
function mountDisk(skip) {
  const disk = mkdtempSync(join(tmpdir(), 'finbayes-disk-'));
  atEnd(() => rmdirSync(disk));
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=160m', 'tmpfs', disk]).status !== 0, 'It cannot mount a disk.');
  atEnd(() => execFileSync('umount', ['--lazy', disk]));
  const ballast = join(disk, 'ballast');
  function fill() {
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(ballast, Buffer.alloc(bavail * bsize - 300_000));
  }
  return { disk, fill, free: () => rmSync(ballast) };
}

test('a full disk is named, and all that was accepted is answered once there is room', async ({ skip }) => {
  const { disk, fill, free } = mountDisk(skip);

  const model = await startModelServer();
  atEnd(model.close);
  const env = { FINBAYES_CUSTOM_BASE_URL: model.url, FINBAYES_MODEL: 'custom/scripted' };
  if (onServer) {
    const postgres = await startPostgres(findPostgres(), join(disk, 'postgres'));
    atEnd(postgres.stop);
    env.DATABASE_URL = `${postgres.url}/postgres`;
  } else {
    env.FINBAYES_HOME = join(disk, 'home');
    cpSync(inject('templateHome'), env.FINBAYES_HOME, { recursive: true });
  }
  const product = await startProduct(env);
  atEnd(product.close);

  const [gate, answer] = [deferred(), noise(60_000)];
  model.reply(() => gate.promise);
  const accepted = [await product.api('/runs', { message: 'First.' })];
  fill();

  let response = await product.request('/runs', { message: noise(30_000) });
  for (; response.ok; response = await product.request('/runs', { message: noise(30_000) })) {
    accepted.push(await response.json());
  }
  expect([response.status, (await response.json()).error.message]).toEqual([
    503,
    expect.stringMatching(/disk is full/),
  ]);

  gate.resolve({ text: answer });
  await expect.poll(product.output, { timeout: 60_000 }).toMatch(/work on a session failed: .*disk is full/);
  free();
  for (const { id } of accepted) {
    expect(await product.api(`/runs/${id}?wait=60`)).toMatchObject({ status: 'completed', answer });
  }
  expect((await product.api('/runs')).items).toHaveLength(accepted.length);
}, 300_000);

test.skipIf(onServer)(
  'with no room for its log the embedded database ends the process, and later has all that it committed',
  async ({ skip }) => {
    const { disk: home, fill, free } = mountDisk(skip);
    cpSync(inject('templateHome'), home, { recursive: true });
    const exited = deferred();
    vi.spyOn(process, 'exit').mockImplementation(exited.resolve);
    const db = await openDatabase({ home });
    await db.raw('create table kept as select 1 as number');
    fill();
    db.raw('select pg_switch_wal()').then(() => db.raw('insert into kept values (2)'));
    expect(await exited.promise).toBe(1);
    await expect(openDatabase({ home })).rejects.toThrow('The disk is full');

    free();
    const again = await vi.waitFor(() => openDatabase({ home }), 60_000);
    atEnd(again.close);
    expect((await again.raw('select * from kept')).rows).toEqual([{ number: 1 }]);
  },
  300_000,
);
