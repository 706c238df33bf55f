import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { findPostgres } from './testing/programs.js';

const tests = ['app', 'components', 'db', 'i18n', 'lib']
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => /\.test\.tsx?$/.test(path))
  .map((path) => path.replaceAll('\\', '/'));

/** @type {(path: string, pattern: RegExp) => boolean} */
const holds = (path, pattern) => pattern.test(readFileSync(path, 'utf8'));

const withDatabase = tests.filter((path) => holds(path, /@\/testing\/(database|runtime|product|review|uses)'/));
const onServer = findPostgres() ? withDatabase : [];

/** A server's database is the quicker to make, so a test also gets an embedded one only where the two differ. */
const differs = (/** @type {string} */ path) =>
  /^(db|lib\/backup)\//.test(path) || holds(path, /\bonServer\b|\bdb\.kind\b/);
const onEmbedded = tests.filter((path) => process.env.MATRIX || !onServer.includes(path) || differs(path));

/** @type {(name: string, include: string[]) => import('vitest/config').TestProjectConfiguration} */
const project = (name, include) => ({
  extends: true,
  test: { name, include, globalSetup: `testing/setup-${name}.ts` },
});

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    // Tests spend much of their time waiting for other processes.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    isolate: false,
    setupFiles: 'testing/setup-file.ts',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    projects: [project('embedded', onEmbedded), ...(onServer.length ? [project('server', onServer)] : [])],
  },
});
