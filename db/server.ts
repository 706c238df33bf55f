import { connect, type Socket } from 'node:net';
import { type Client, openClient, quoted } from './client';
import type { Connection, Listener } from './connection';
import { READ_ONLY } from './outage';
import { createPool } from './pool';

const POOL_SIZE = 10;
const MAX_WAIT_MS = 10_000;
const RELISTEN_MS = 1000;
/** How long a statement may go unanswered before the server is asked whether it is still at work on it. */
const QUIET_MS = 4000;
const MIN_VERSION = 14;

// A process that freezes inside a transaction would otherwise keep its locks from the worker that takes over. Its
// transactions that wait for a lock give up sooner, or each in turn would get it and keep it as long.
const TIME_LIMITS = `
  set idle_in_transaction_session_timeout = '15s'; set lock_timeout = '10s';
  select pg_backend_pid() as pid;
  select set_config(name, '1min', false) from pg_settings
  where name in ('statement_timeout', 'transaction_timeout') and setting::int between 1 and 60000`;

const IS_AT_WORK = "select from pg_stat_activity where pid = $1 and wait_event_type is distinct from 'Client'";

/** What no connection can set right for itself. */
const FAULTS = `
  select fault from (values
    (current_setting('server_version_num')::int < ${MIN_VERSION * 10_000},
     format('It is Postgres %s, and FinBayes needs ${MIN_VERSION} or later.', current_setting('server_version'))),
    (current_setting('server_encoding') <> 'UTF8',
     format('Its encoding is %s, and FinBayes needs UTF8. Make a database with "createdb -E UTF8 -T template0", and move any data there with pg_dump.', current_setting('server_encoding'))),
    (current_setting('transaction_read_only')::bool, 'It is read-only. DATABASE_URL may name a standby.'),
    (current_setting('session_replication_role') = 'replica',
     'Its session_replication_role is replica, which switches off foreign keys.'),
    (current_schema() is null, 'Its search_path names no schema that this user may use.')
  ) as checks (found, fault) where found`;

export async function refuseUnfit({ query }: Pick<Client, 'query'>): Promise<void> {
  const { rows } = await query(FAULTS);
  if (rows.length) throw new Error(rows.map(({ fault }) => fault).join(' '));
}

const DRIVERS_PARAMETER =
  /^(host|port|user|password|dbname|options|application_name|ssl(mode|rootcert|cert|key|negotiation)?|channel_binding|require_auth|target_session_attrs)$/;

/**
 * postgres.js sends each parameter that it does not know to the server, which refuses those meant for other clients.
 * It also checks no certificate under `sslmode=require`, which here only `no-verify` may ask for.
 */
export function driverUrl(url: string, defaultMode = process.env.PGSSLMODE): string {
  const [address, ...query] = url.split('?');
  const given = new URLSearchParams(query.join('?'));
  const kept = new URLSearchParams([...given].filter(([name]) => DRIVERS_PARAMETER.test(name)));
  if (!kept.has('application_name')) kept.set('application_name', 'finbayes');
  const mode = given.get('sslmode') ?? defaultMode;
  if (mode === 'no-verify') kept.set('sslmode', 'require');
  else if (mode && mode !== 'disable' && given.get('uselibpqcompat') !== 'true') kept.set('sslmode', 'verify-full');
  return `${address}?${kept}`;
}

type Hooks = { onnotify?(channel: string, payload: string): void; onclose?(): void };

export async function connectToServer(databaseUrl: string, quietMs = QUIET_MS): Promise<Connection> {
  const url = driverUrl(databaseUrl);
  const pool = createPool(openWatched, POOL_SIZE, MAX_WAIT_MS);
  const listening = new Set<Client>();
  let closed = false;

  /** `onQuiet` is called once no byte has moved for a while. */
  function open(onQuiet: (socket: Socket) => void, hooks?: Hooks) {
    return openClient(url, {
      ...hooks,
      connect_timeout: (2.5 * quietMs) / 1000,
      keep_alive: 10,
      socket({ path }, host, port) {
        const socket = connect(path ? { path } : { host, port, noDelay: true });
        return socket.setTimeout(quietMs).on('timeout', () => onQuiet(socket));
      },
    });
  }

  /** Not at the first time, when it may be this process that was too busy to read. */
  function dropIfStillQuiet() {
    let chances = 2;
    return (socket: Socket) => void (chances-- ? socket.setTimeout(quietMs) : socket.destroy());
  }

  async function isAtWork(pid: number): Promise<boolean> {
    const probe = await open(dropIfStillQuiet());
    return (await probe.query(IS_AT_WORK, [pid]).finally(probe.close)).rowCount > 0;
  }

  /**
   * A proxy may keep a connection open and pass nothing on, which TCP's keep-alive does not notice. A time limit would
   * also end slow statements, so a new connection asks whether the server is working on this one.
   */
  async function openWatched(hooks?: Hooks): Promise<Client> {
    let [sent, answered, pid] = [0, 0, 0];
    const whileConnecting = dropIfStillQuiet();

    async function onQuiet(socket: Socket) {
      if (!pid) return whileConnecting(socket);
      const before = answered;
      if (sent === before) return;
      if (await isAtWork(pid).catch(() => false)) return void socket.setTimeout(quietMs);
      // The server may have finished just now, with its answer on the way.
      await new Promise((resolve) => setTimeout(resolve, quietMs / 4));
      if (answered !== before) return;
      socket.destroy();
      // They went the same way, and each would take as long to find out.
      await pool.closeIdle();
    }

    const client = await open(onQuiet, hooks);
    pid = (await client.query(TIME_LIMITS)).rows[0]?.pid;
    return {
      ...client,
      async query(...statement) {
        sent++;
        try {
          return await client.query(...statement);
        } catch (error) {
          // After a failover, only a new connection reaches the server that takes writes.
          if ((error as NodeJS.ErrnoException).code === READ_ONLY) await client.close();
          throw error;
        } finally {
          answered++;
        }
      },
    };
  }

  async function listen(listener: Listener): Promise<void> {
    let lost = () => {};
    const client = await openWatched({ onnotify: (_, payload) => listener.onMessage(payload), onclose: () => lost() });
    if (closed) return client.close();
    const subscribe = () => client.query(`listen ${quoted(listener.channel)}`);
    await subscribe();
    // Only a statement shows that a connection has gone silent.
    const asking = setInterval(() => subscribe().catch(() => {}), 8 * quietMs).unref();
    listening.add(client);
    lost = () => {
      clearInterval(asking);
      listening.delete(client);
      listenAgain(listener);
    };
  }

  function listenAgain(listener: Listener) {
    const retry = () => closed || listen(listener).then(listener.onGap, () => listenAgain(listener));
    setTimeout(retry, RELISTEN_MS).unref();
  }

  async function close() {
    closed = true;
    await Promise.all([pool.close(), ...[...listening].map((client) => client.close())]);
  }

  try {
    const first = await openWatched();
    await refuseUnfit(first).finally(first.close);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Error(`The Postgres server in DATABASE_URL cannot be used: ${message || code}`);
  }
  return { kind: 'server', use: pool.use, listen, openReader: openWatched, close };
}
