import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { engine } from '@/testing/engine';
import { startFileServer } from '@/testing/file-server';
import { tinyGguf } from '@/testing/tiny-gguf';
import { createDownload } from './download';
import { createEmbedded } from './embedded';

const MB = 1e6;
const model = Buffer.concat([tinyGguf({ says: 'Hello.' }), Buffer.alloc(60 * MB, 'padding')]);
const patience = { timeout: 50_000 };

async function setUp(files, limit?) {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-download-'));
  const server = await startFileServer(files, limit);
  const settings = { home, env: { HF_ENDPOINT: server.url, FINBAYES_EMBEDDED_MODEL: 'hf:maker/tiny/tiny.gguf' } };
  const onDone = vi.fn(async () => {});
  const download = createDownload(settings, engine, onDone);
  onTestFinished(async () => {
    await download.cancel();
    server.close();
    rmSync(home, { recursive: true });
  });
  return { folder: join(home, 'models'), server, settings, download, onDone };
}

test('shows progress, offers nothing half done, and goes on after a pause and a restart', async () => {
  const { folder, server, settings, download, onDone } = await setUp(
    { '/maker/tiny/resolve/main/tiny.gguf': model },
    45 * MB,
  );
  download.start('admin');
  expect(() => download.start('admin', 'hf:maker/other')).toThrow(/is being downloaded/);
  await expect.poll(() => download.state().bytes, patience).toBeGreaterThan(30 * MB);
  expect(await download.cancel()).toMatchObject({ status: 'idle', totalBytes: model.length });
  expect(await createEmbedded(settings, engine).files()).toEqual([]);

  server.ranges.length = 0;
  server.release();
  const restarted = createDownload(settings, engine, onDone);
  restarted.start('admin');
  await expect.poll(() => restarted.state().status, patience).toBe('done');
  const [file] = readdirSync(folder);
  expect(onDone.mock.calls).toEqual([[file, 'admin']]);
  expect(readFileSync(join(folder, file)).equals(model)).toBe(true);
  expect(server.ranges.reduce((sum, bytes) => sum + bytes)).toBeLessThan(model.length - 10 * MB);
});

test('gives up when nothing arrives', async () => {
  const { settings, onDone } = await setUp({ '/maker/tiny/resolve/main/tiny.gguf': model }, 0);
  const download = createDownload({ ...settings, stallSeconds: 2 }, engine, onDone);
  download.start('admin');
  await expect.poll(() => download.state().error, patience).toMatch(/Nothing arrived/);
  await download.cancel();
});

test.each([
  ['a missing file', {}, /could not be downloaded.*404/s],
  ['a file that is no model', { '/maker/tiny/resolve/main/tiny.gguf': Buffer.from('<p>Sign in</p>') }, /not a GGUF/],
])('%s fails with its cause, and leaves nothing', async (_, files, cause) => {
  const { settings, download, onDone } = await setUp(files);
  download.start('admin');
  await expect.poll(() => download.state().status, patience).toBe('failed');
  expect(download.state().error).toMatch(cause);
  expect(await createEmbedded(settings, engine).files()).toEqual([]);
  expect(onDone).not.toHaveBeenCalled();
});
