// The list, its filters, search and the overview through the API, at two sizes of history. `--embedded` for that database.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deriveAnew } from '@/lib/log/derived/derive';
import { openRuntime } from '@/lib/runtime';
import { readSettings } from '@/lib/settings';
import { startPostgres } from '../testing/postgres';
import { findPostgres } from '../testing/programs.js';
import { newDatabase, startFinbayes, stopField } from './field';
import { fillHistory } from './history';

const smoke = process.argv.includes('--smoke');
const SIZES = smoke ? [500, 1000] : [10_000, 100_000];
const ROUNDS = smoke ? 1 : 31;

const REQUESTS = {
  List: '/runs',
  'List, by chat': '/runs/sessions',
  'Filter, 1 run in 3': '/runs?channel=cli',
  'Filter, 1 in 50': '/runs?status=failed',
  'Filter, 1 in 200': '/runs?toolError=tool_1',
  'Filter by latency': '/runs?minLatency=39000',
  'Search, a common word': '/runs?q=w1x',
  'Search, 1 run in 30': '/runs?q=w300x',
  'Search, 1 in 100': '/runs?q=w1000x',
  'Search, one run': '/runs?q=茅台',
  'Sidebar search, 1 run in 100': '/sessions?q=w1000x',
  'Sidebar search, one run': '/sessions?q=茅台',
  'Overview, 24 hours': '/overview?range=24h',
  'Overview, 7 days': '/overview',
  'Overview, 30 days by model': '/overview?range=30d&by=model',
};

const bin = process.argv.includes('--embedded') ? undefined : findPostgres();
const postgres = bin ? await startPostgres(bin) : undefined;
const folder = mkdtempSync(join(tmpdir(), 'finbayes-bench-'));

async function serverWith(size: number) {
  const env: Record<string, string> = { FINBAYES_HOME: join(folder, `${size}`), FINBAYES_REVIEW: '0' };
  if (postgres) env.DATABASE_URL = (await newDatabase(postgres.url, `runs_${size}`)).url;
  const runtime = await openRuntime(readSettings(env));
  await fillHistory(runtime.db, size);
  await runtime.db.raw('analyze');
  const start = performance.now();
  await deriveAnew(runtime.db);
  console.log(`Deriving ${size} runs took ${((performance.now() - start) / size).toFixed(2)} ms each.`);
  await runtime.db.raw('vacuum (analyze)');
  await runtime.close();
  return startFinbayes(env);
}

try {
  const servers = [];
  for (const size of SIZES) servers.push(await serverWith(size));
  console.log(
    `\n| ms, ${postgres ? 'Postgres' : 'embedded'} | ${SIZES.join(' runs | ')} runs | Ratio |\n|---|--:|--:|--:|`,
  );
  for (const [name, path] of Object.entries(REQUESTS)) {
    const samples = servers.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [place, { api }] of servers.entries()) {
        const start = performance.now();
        const { items, total } = await api(path);
        samples[place]?.push(performance.now() - start);
        if (!(items?.length ?? total?.runs)) throw new Error(`${path} found nothing.`);
      }
    }
    const [small = 0, large = 0] = samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]);
    console.log(`| ${name} | ${small.toFixed(1)} | ${large.toFixed(1)} | ${(large / small).toFixed(2)} |`);
  }
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
stopField();
await postgres?.stop();
rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
process.exit();
