// Throughput from one worker to four against a slow model, and what a step costs Postgres.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import connect, { type Row } from 'postgres';
import { type Member, startCluster } from '../testing/drills/cluster';
import { startModelServer } from '../testing/model-server';
import { startPostgres } from '../testing/postgres';
import { findPostgres } from '../testing/programs.js';
import { withClosing } from './closing';
import { inParallel } from './lone-server';
import { cpuMs } from './proc';

const smoke = process.argv.includes('--smoke');
const WORKERS = smoke ? [1] : [1, 2, 4];
/** Far below the default, so that four workers and Postgres fit on a small machine. */
const SESSIONS_EACH = smoke ? 1 : 20;
const MODEL_MS = smoke ? 0 : 1000;
const STEPS = 10;
const WAVES = 3;

const NOTES = { name: 'write_file', input: { path: 'notes.md', content: randomBytes(1500).toString('base64') } };

const COUNTERS = `
  select pg_current_wal_lsn() - '0/0' as wal, pg_snapshot_xmax(pg_current_snapshot())::text as commits,
         (select sum(n_tup_ins + n_tup_upd + n_tup_del) from pg_stat_user_tables) as rows,
         pg_database_size(current_database()) as stored, array(select pid from pg_stat_activity) as pids`;

/** Postgres reports an idle connection's counts within this time. */
const STATISTICS_MS = smoke ? 0 : 11_000;

await withClosing(async (closing) => {
  const bin = findPostgres();
  if (!bin) throw new Error('This benchmark needs the programs of a Postgres server.');
  const postgres = await startPostgres(bin);
  closing(postgres.stop);
  const url = `${postgres.url}/postgres`;
  const admin = connect(url, { max: 1 });
  closing(() => admin.end());
  const model = await startModelServer();
  closing(model.close);
  // Each step reads another passage of a file, and stores about 2 KB that does not compress.
  model.reply(({ messages }) => {
    model.requests.length = 0;
    const done = messages.filter(({ role }) => role === 'tool').length;
    if (String(messages[1]?.content).includes('Write the notes.')) return done ? { text: 'Done.' } : { calls: [NOTES] };
    const calls = [{ name: 'read_file', input: { path: 'notes.md', offset: done * 100, length: 1000 } }];
    return sleep(MODEL_MS, done + 1 < STEPS ? { calls } : { text: 'Done.' });
  });

  async function ask(web: Member, message: string) {
    const { id } = await (await web.request('/runs', { message, mode: 'quick' })).json();
    let run = { status: 'queued' };
    while (['queued', 'running'].includes(run.status)) run = await (await web.request(`/runs/${id}?wait=60`)).json();
    if (run.status !== 'completed') throw new Error(`A run went wrong: ${JSON.stringify(run)}`);
  }

  async function counters(workers: Member[]): Promise<Row> {
    const [{ pids, ...counts }] = await admin.unsafe<[Row]>(COUNTERS);
    const cpuOf = (all: number[]) => all.reduce((sum, pid) => sum + cpuMs(pid), 0);
    return { ...counts, postgres: cpuOf(pids), workers: cpuOf(workers.map((each) => each.process().child.pid ?? 0)) };
  }

  const rows = [];
  for (const count of WORKERS) {
    const env = {
      DATABASE_URL: url,
      FINBAYES_CUSTOM_BASE_URL: model.url,
      FINBAYES_WORKER_SESSIONS: `${SESSIONS_EACH}`,
    };
    const { webs, workers, close } = await startCluster({ webs: 1, workers: count }, env);
    closing(close);
    const web = webs[0] as Member;
    await ask(web, 'Write the notes.');
    const places = count * SESSIONS_EACH;
    await inParallel(places, places, () => ask(web, 'Warm up.'));
    await sleep(STATISTICS_MS);

    const [before, began] = [await counters(workers), performance.now()];
    await inParallel(WAVES * places, 2 * places, () => ask(web, 'Read on.'));
    const [after, seconds] = [await counters(workers), (performance.now() - began) / 1000];
    await sleep(STATISTICS_MS);
    after.rows = (await counters(workers)).rows;
    await close();

    const steps = WAVES * places * STEPS;
    const aStep = (name: string) => Number(((after[name] - before[name]) / steps).toFixed(1));
    rows.push({
      workers: count,
      'steps/s': Number((steps / seconds).toFixed(1)),
      ...{ commits: aStep('commits'), 'rows written': aStep('rows'), 'WAL bytes': aStep('wal') },
      ...{ 'bytes stored': aStep('stored'), 'Postgres CPU ms': aStep('postgres'), 'worker CPU ms': aStep('workers') },
    });
  }
  console.log(
    `\nRuns of ${STEPS} steps, ${MODEL_MS} ms a model call, ${SESSIONS_EACH} sessions a worker. Costs are a step's.`,
  );
  console.table(rows);
});
