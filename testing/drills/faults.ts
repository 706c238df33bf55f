import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/db/database';
import type { startPostgres } from '../postgres';
import type { Clients } from './clients';
import type { Cluster, Member } from './cluster';
import type { SlowModel } from './tasks';

/** A lease is 10 seconds, and a lapsed one is noticed within 4 more. */
const FREEZE_MS = 16_000;

type Stage = Cluster & {
  postgres: Awaited<ReturnType<typeof startPostgres>>;
  db: Database;
  model: SlowModel;
  clients: Clients;
};

/** `roll` is a seeded number from 0 to 1, which picks the victim and the details. */
type Fault = (roll: number) => Promise<{ over: Promise<unknown> } | undefined>;

export type Span = { from: number; to: number };

/** Each fault either strikes, and says when it is over, or finds nothing to strike yet. */
export function faultsOn({ webs, workers, members, postgres, db, model, clients }: Stage) {
  const struck = new Set<Member | 'postgres'>();
  const outages: Span[] = [];

  function strike(victim: Member | 'postgres', harm: Promise<unknown>) {
    struck.add(victim);
    return { over: harm.finally(() => struck.delete(victim)) };
  }

  /** One of each kind is always spared, since with none there is nothing to test. */
  const oneOf =
    (kind: Member[], harm: (victim: Member) => Promise<unknown>): Fault =>
    async (roll) => {
      const well = kind.filter((member) => !struck.has(member));
      const victim = well.length > 1 && well[Math.floor(roll * well.length)];
      return victim ? strike(victim, harm(victim)) : undefined;
    };

  const ending = (signal: NodeJS.Signals) => (victim: Member) => victim.stop(signal).then(() => victim.start());

  async function freeze(victim: Member) {
    victim.process().child.kill('SIGSTOP');
    await sleep(FREEZE_MS);
    victim.process().child.kill('SIGCONT');
  }

  async function restartPostgres(signal: 'SIGINT' | 'SIGQUIT', downMs: number) {
    const from = Date.now();
    await postgres.restart(signal, () => sleep(downMs));
    outages.push({ from, to: Date.now() });
  }

  const restarting =
    (signal: 'SIGINT' | 'SIGQUIT'): Fault =>
    async (roll) =>
      struck.has('postgres') ? undefined : strike('postgres', restartPostgres(signal, roll * 2000));

  const ifAny = (count: number | null) => (count ? { over: Promise.resolve() } : undefined);

  async function dropListener(roll: number) {
    const drop = `select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1 and query like 'listen%'`;
    const well = members.filter((member) => !struck.has(member));
    const dropped = await db.raw(drop, [well[Math.floor(roll * well.length)]?.name]).catch(() => undefined);
    return ifAny(dropped?.rowCount ?? 0);
  }

  const faults = {
    'kill a worker': oneOf(workers, ending('SIGKILL')),
    'stop a worker': oneOf(workers, ending('SIGTERM')),
    'freeze a worker': oneOf(workers, freeze),
    'kill a web process': oneOf(webs, ending('SIGKILL')),
    'stop a web process': oneOf(webs, ending('SIGTERM')),
    'restart Postgres': restarting('SIGINT'),
    'crash Postgres': restarting('SIGQUIT'),
    "cut the model's streams": async () => ifAny(model.cutStreams()),
    "drop a process's LISTEN": dropListener,
    "drop the clients' streams": async () => ifAny(clients.dropStreams()),
  } satisfies Record<string, Fault>;
  return { faults, outages };
}

export type FaultName = keyof ReturnType<typeof faultsOn>['faults'];
