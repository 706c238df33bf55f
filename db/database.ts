import { AsyncLocalStorage } from 'node:async_hooks';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import type { Pool, PoolClient, QueryConfig, QueryResult, QueryResultRow } from 'pg';
import type { Connection } from './connection';
import { openEmbedded } from './embedded';
import { migrate } from './migrate';
import { rethrowOutage } from './outage';
import { connectToServer } from './server';

/**
 * The only handle. Inside `transaction` it means that transaction, however deep the caller: there is no outer handle
 * with which to wait forever for the embedded database's one connection.
 */
export type Database = Omit<NodePgDatabase, 'transaction'> &
  Omit<Connection, 'pool'> & {
    /** Runs `work` in a transaction, or in the one that is already open. */
    transaction<T>(work: () => Promise<T>): Promise<T>;
    /** Runs `effect` once the open transaction has committed, or now when there is none. */
    afterCommit(effect: () => void): void;
    /** Plain SQL, for the hot statements and for what the query builder cannot say. */
    raw<Row extends QueryResultRow>(text: string, values?: unknown[]): Promise<QueryResult<Row>>;
  };

type Transaction = { client: PoolClient; state: 'open' | 'committed' | 'failed'; effects: (() => void)[] };

const MAX_PREPARED = 500;

export async function openDatabase({ url, home }: { url?: string; home: string }): Promise<Database> {
  const connection = url ? await connectToServer(url) : await openEmbedded(home);
  const db = handleOn(connection);
  try {
    await migrate(db);
  } catch (error) {
    await db.close();
    throw error;
  }
  return db;
}

function handleOn({ pool, ...connection }: Connection): Database {
  const transactions = new AsyncLocalStorage<Transaction>();
  const names = new Map<string, string>();

  /** Work that a transaction started may outlive it. After a rollback it must not go on to write half of its job. */
  function current() {
    const transaction = transactions.getStore();
    if (transaction?.state === 'failed') throw new Error('The transaction that this work belongs to was rolled back.');
    return transaction?.state === 'open' ? transaction : undefined;
  }

  function nameOf(text: string) {
    if (!names.has(text) && names.size < MAX_PREPARED) names.set(text, `s${names.size}`);
    return names.get(text);
  }

  /** A failure may leave a transaction open, also one begun by a statement of several parts. */
  async function withClient<T>(work: (client: PoolClient) => Promise<T>): Promise<T> {
    const client = await pool.connect().catch(rethrowOutage);
    try {
      return await work(client);
    } catch (error) {
      await client.query('rollback').catch(() => {});
      throw error;
    } finally {
      client.release();
    }
  }

  async function query<Row extends QueryResultRow>(config: QueryConfig, values?: unknown[]) {
    const statement = { ...config, values, name: values?.length ? nameOf(config.text) : undefined };
    const send = (client: PoolClient) => client.query<Row>(statement).catch(rethrowOutage);
    const open = current();
    return open ? send(open.client) : withClient(send);
  }

  async function transaction<T>(work: () => Promise<T>): Promise<T> {
    if (current()) return work();
    const effects: Transaction['effects'] = [];
    const result = await withClient(async (client) => {
      const opened: Transaction = { client, state: 'open', effects };
      await client.query('begin').catch(rethrowOutage);
      const value = await transactions.run(opened, work).finally(() => {
        opened.state = 'failed';
      });
      const { command } = await client.query('commit').catch(rethrowOutage);
      if (command !== 'COMMIT') throw new Error('The transaction was rolled back: a statement in it had failed.');
      opened.state = 'committed';
      return value;
    });
    for (const effect of effects) effect();
    return result;
  }

  function afterCommit(effect: () => void) {
    const effects = current()?.effects;
    if (effects) effects.push(effect);
    else effect();
  }

  const raw: Database['raw'] = (text, values) => query({ text }, values);
  const orm = drizzle({ client: { query } as Pool, casing: 'snake_case' });
  return Object.assign(orm, connection, { transaction, afterCommit, raw });
}
