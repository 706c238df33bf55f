// 200 faults under load, then the invariants. `--seed=N` gives another order and another load.
import { type Plan, runDrill } from '../testing/drills/drill';
import { findPostgres } from '../testing/programs.js';
import { withClosing } from './closing';

const TAKEOVER_SECONDS = 30;

const FAULTS: Plan['faults'] = {
  'kill a worker': 35,
  'stop a worker': 10,
  'freeze a worker': 25,
  'kill a web process': 15,
  'stop a web process': 5,
  'restart Postgres': 10,
  'crash Postgres': 15,
  "cut the model's streams": 35,
  "drop a process's LISTEN": 25,
  "drop the clients' streams": 25,
};

const bin = findPostgres();
if (!bin) throw new Error('The drills need the programs of a Postgres server.');
const seed = Number(process.argv.find((flag) => flag.startsWith('--seed='))?.slice(7) ?? 1);
const plan: Plan = process.argv.includes('--smoke')
  ? { seed, webs: 1, workers: 1, faults: { "cut the model's streams": 1 } }
  : { seed, webs: 3, workers: 4, faults: FAULTS };

await withClosing(async (closing) => {
  const began = Date.now();
  const { db, seen, breaches, takeovers } = await runDrill(bin, plan, closing);
  const count = Object.values(plan.faults).reduce((sum, each) => sum + each);
  const seconds = Math.round((Date.now() - began) / 1000);
  console.log(`\nSeed ${seed}: ${count} faults and ${seen.sent.length} messages in ${seconds} s`);
  console.table((await db.raw('select stop_reason, count(*)::int as runs from runs group by 1 order by 2 desc')).rows);

  takeovers.sort((a, b) => a - b);
  const [median, longest] = [takeovers[takeovers.length >> 1] ?? 0, takeovers.at(-1) ?? 0];
  console.log(
    `${takeovers.length} times a run went on: median ${median.toFixed(1)} s, longest ${longest.toFixed(1)} s`,
  );
  const late = takeovers.filter((took) => took > TAKEOVER_SECONDS).map((took) => `one took ${took} s`);
  const all = { ...breaches, [`A dead worker's run goes on within ${TAKEOVER_SECONDS} s`]: late };
  for (const [name, found] of Object.entries(all)) {
    console.log(`${found.length ? `FAILED ${found.length} times` : 'holds'}: ${name}`);
    for (const breach of found.slice(0, 5)) console.log(`  ${breach}`);
    if (found.length) process.exitCode = 1;
  }
});
