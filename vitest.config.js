import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { findPostgres } from './testing/programs.js';

const tests = ['app', 'components', 'db', 'i18n', 'lib']
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => (process.env.MEASURE ? /\.measure\.ts$/ : /\.test\.tsx?$/).test(path))
  .map((path) => path.replaceAll('\\', '/'));

/** A test that opens a database runs on the embedded one and again on a server. */
const databaseTests = tests.filter((path) =>
  /@\/testing\/(database|runtime|product|review|audited-routes)'/.test(readFileSync(path, 'utf8')),
);

/** @type {(name: string, include: string[]) => import('vitest/config').TestProjectConfiguration} */
const project = (name, include) => ({
  extends: true,
  test: { name, include, globalSetup: `testing/setup-${name}.ts` },
});

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    // Many tests race real processes. The report still names one that needed its second try.
    retry: process.env.CI ? 1 : 0,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [project('embedded', tests), ...(findPostgres() ? [project('server', databaseTests)] : [])],
  },
});
