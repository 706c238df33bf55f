// Runs every test that this computer can, and says which it cannot. With `--all`, one that it cannot is a failure.
import { findChromium, findPostgres } from '../testing/programs.js';
import { run } from './run.js';

const skipped = [
  !findPostgres() && 'tests on a Postgres server (no `initdb` on the PATH)',
  !findChromium() && 'browser tests (no `chromium` on the PATH, and CHROMIUM_PATH is not set)',
].filter(Boolean);

if (skipped.length && process.argv.includes('--all')) {
  console.error(`Cannot run the ${skipped.join(' or the ')}.`);
  process.exit(1);
}

run('npx vitest run');
if (findChromium()) run('npx playwright test');
for (const tests of skipped) console.log(`Skipped: ${tests}.`);
