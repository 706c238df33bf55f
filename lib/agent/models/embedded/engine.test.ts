import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '@/package.json';
import { engine } from '@/testing/engine';
import { startFileServer } from '@/testing/file-server';
import { createDownload } from './download';
import { binariesFor, createEngine } from './engine';

test.each([
  ['mac-arm64', "[ 'metal' ]", ['mac-arm64-metal']],
  ['linux-x64', '[ false ]', ['linux-x64']],
  ['linux-arm64', "[ 'vulkan', false ]", ['linux-arm64']],
  ['win-x64', "[ 'cuda', 'vulkan', false ]", ['win-x64', 'win-x64-cuda', 'win-x64-cuda-ext', 'win-x64-vulkan']],
])('%s with %s gets only its own binaries', (computer, gpus, binaries) => {
  expect(binariesFor(computer, gpus)).toEqual(binaries);
});

test("the package brings none of the engine, and an installation has no other computer's binaries", () => {
  expect(JSON.stringify(manifest)).not.toMatch(/llama/i);
  const binaries = readdirSync(join(engine.folder, 'node_modules/@node-llama-cpp'));
  expect(binaries.filter((name) => !name.includes(process.arch))).toEqual([]);
});

test("another release's engine is replaced, and a registry that lacks it fails the download with the cause", async () => {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-engine-'));
  const registry = await startFileServer({});
  onTestFinished(() => {
    registry.close();
    rmSync(home, { recursive: true });
  });
  const settings = { home, env: { npm_config_registry: registry.url, npm_config_cache: join(home, 'cache') } };
  const failing = createEngine(settings);
  await expect(failing.ready()).rejects.toThrow(/engine could not be installed.*404/);

  writeFileSync(join(failing.folder, 'installed'), '3.0.0 linux-x64');
  const download = createDownload(settings, failing, async () => {});
  expect(download.start('admin', `${registry.url}/tiny.gguf`).stage).toBe('engine');
  await expect.poll(() => download.state().error, { timeout: 50_000 }).toMatch(/engine could not be installed/);
  expect(existsSync(join(failing.folder, 'installed'))).toBe(false);
});
