// Strikes a cluster under load with one fault after another, and does not wait for each to be over.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { openDatabase } from '@/db/database';
import { startPostgres } from '../postgres';
import { type Errand, openClients } from './clients';
import { startCluster } from './cluster';
import { type FaultName, faultsOn } from './faults';
import { INVARIANTS, isAtRest, type Seen, takeovers } from './invariants';
import { startSlowModel } from './tasks';

const MESSAGE_EVERY_MS = 500;
/** So that a slow machine does not fall ever further behind. */
const MAX_UNDER_WAY = 30;
const FAULT_EVERY_MS = 1200;
const SETTLE_MS = 120_000;

/** The seed fixes the load, the order of the faults and their details. How they interleave is up to the machine. */
export type Plan = { seed: number; webs: number; workers: number; faults: Partial<Record<FaultName, number>> };

const errand = fc.noBias(
  fc.record({
    kind: fc.constantFrom('write', 'write', 'ask', 'delegate'),
    act: fc.constantFrom(undefined, undefined, undefined, 'cancel', 'delete', 'follow up'),
    afterMs: fc.nat(2500),
  }),
);

function errandsOf(seed: number): Errand[] {
  return fc.sample(errand, { seed, numRuns: 5000 }).map(({ kind, act, afterMs }, index) => ({
    name: `t${index}`,
    // A second message would take the place of the answer to a question.
    kind: act === 'follow up' && kind === 'ask' ? 'write' : kind,
    act,
    afterMs,
  }));
}

function faultsOf({ seed, faults }: Plan) {
  const names = Object.entries(faults).flatMap(([name, count]) => Array<FaultName>(count).fill(name as FaultName));
  const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat(999))), { seed, numRuns: names.length });
  return draws
    .map(([place, roll], index) => ({ name: names[index] as FaultName, place, roll: roll / 1000 }))
    .sort((one, other) => one.place - other.place);
}

/** `closing` collects what is to be stopped, last first, even if the drill throws. */
export async function runDrill(bin: string, plan: Plan, closing: (close: () => Promise<unknown>) => void) {
  const postgres = await startPostgres(bin);
  closing(postgres.stop);
  const model = await startSlowModel();
  closing(model.close);
  const url = `${postgres.url}/postgres`;
  const cluster = await startCluster(plan, { DATABASE_URL: url, FINBAYES_CUSTOM_BASE_URL: model.url });
  closing(cluster.close);
  const db = await openDatabase({ url, home: '' });
  closing(db.close);

  const giveUp = new AbortController();
  setMaxListeners(0, giveUp.signal);
  const clients = openClients(cluster.webs, giveUp.signal);
  const errands = errandsOf(plan.seed);
  const underWay = new Set<Promise<unknown>>();
  const load = setInterval(() => {
    if (underWay.size >= MAX_UNDER_WAY) return;
    const sending = clients.send(errands.shift() as Errand);
    underWay.add(sending);
    sending.then(() => underWay.delete(sending));
  }, MESSAGE_EVERY_MS);
  closing(async () => {
    clearInterval(load);
    giveUp.abort();
  });
  while (!clients.sent.some(({ heard }) => heard.ended)) await sleep(100);

  const { faults, outages } = faultsOn({ ...cluster, postgres, db, model, clients });
  const recoveries: Promise<unknown>[] = [];
  for (const { name, roll } of faultsOf(plan)) {
    let fault = await faults[name](roll);
    while (!fault) fault = await sleep(200).then(() => faults[name](roll));
    recoveries.push(fault.over);
    await sleep(FAULT_EVERY_MS);
  }
  clearInterval(load);
  await Promise.all(recoveries);

  const timer = setTimeout(() => giveUp.abort(), SETTLE_MS);
  await Promise.all(underWay);
  const { sent, wrongAnswers } = clients;
  const seen: Seen = { sent, wrongAnswers, outages, deaths: [], names: cluster.members.map(({ name }) => name) };
  while (!giveUp.signal.aborted && !(await isAtRest(db, seen))) await sleep(500);
  clearTimeout(timer);
  seen.deaths = cluster.members.flatMap(({ deaths }) => deaths);

  const breaches: Record<string, string[]> = {};
  for (const [name, check] of Object.entries(INVARIANTS)) breaches[name] = await check(db, seen);
  return { db, seen, cluster, breaches, takeovers: await takeovers(db, seen) };
}
