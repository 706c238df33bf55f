import { AsyncLocalStorage } from 'node:async_hooks';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { drizzle } from 'drizzle-orm/postgres-js';
import type { Sql } from 'postgres';
import type { Client, Reading, Result, Row } from './client';
import type { Connection } from './connection';
import { openEmbedded } from './embedded';
import { migrate } from './migrate';
import { connectToServer } from './server';

/** What Drizzle gives for a statement that selects no fields. */
interface StatementResult extends PgQueryResultHKT {
  type: Result<this['row']>;
}

type Orm = Omit<PgDatabase<StatementResult>, 'transaction'>;

/**
 * The only handle. Inside `transaction` it means that transaction, however deep the caller: there is no outer handle
 * with which to wait forever for the embedded database's one connection.
 */
export type Database = Orm &
  Omit<Connection, 'use'> & {
    /** Runs `work` in a transaction, or in the one that is already open. */
    transaction<T>(work: () => Promise<T>): Promise<T>;
    /** Runs `effect` once the open transaction has committed, or now when there is none. */
    afterCommit(effect: () => void): void;
    /** Plain SQL, for the hot statements and for what the query builder cannot say. */
    raw<Each = Row>(text: string, values?: unknown[]): Promise<Result<Each>>;
  };

type Transaction = { client: Client; state: 'open' | 'committed' | 'failed'; effects: (() => void)[] };

/** Drizzle reads dates, times and arrays of them or of numerics from their text. */
const DRIZZLE_PARSERS = Object.fromEntries([1082, 1114, 1184, 1115, 1182, 1185, 1231].map((oid) => [oid, null]));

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

/** Drizzle over `query` and not over a pool, so that its statements join the open transaction and are prepared. */
function ormOn(query: Client['query']): Orm {
  function unsafe(text: string, values: unknown[]) {
    const run = (arrays: boolean) => query(text, values, { arrays, parsers: DRIZZLE_PARSERS });
    return {
      values: async () => (await run(true)).rows,
      // biome-ignore lint/suspicious/noThenProperty: Drizzle awaits the statement or asks for its values, as postgres.js lets it.
      then: (resolve: (result: Result) => void, reject: (error: unknown) => void) =>
        // `$count` reads its row by index.
        run(false).then((result) => resolve(Object.assign([result.rows[0]], result)), reject),
    };
  }
  const client = { unsafe, options: { parsers: {}, serializers: {} } } as unknown as Sql;
  return drizzle(client, { casing: 'snake_case' }) as unknown as Orm;
}

function handleOn({ use, ...connection }: Connection): Database {
  const transactions = new AsyncLocalStorage<Transaction>();

  /** Work that a transaction started may outlive it. After a rollback it must not go on to write half of its job. */
  function current() {
    const transaction = transactions.getStore();
    if (transaction?.state === 'failed') throw new Error('The transaction that this work belongs to was rolled back.');
    return transaction?.state === 'open' ? transaction : undefined;
  }

  /** A failure may leave a transaction open, also one begun by a statement of several parts. */
  const withClient = <T>(work: (client: Client) => Promise<T>) =>
    use((client) =>
      work(client).catch(async (error) => {
        await client.query('rollback').catch(() => {});
        throw error;
      }),
    );

  async function query<Each>(text: string, values?: unknown[], reading?: Reading) {
    const send = (client: Client) => client.query<Each>(text, values, reading);
    const open = current();
    return open ? send(open.client) : withClient(send);
  }

  async function transaction<T>(work: () => Promise<T>): Promise<T> {
    if (current()) return work();
    const effects: Transaction['effects'] = [];
    const result = await withClient(async (client) => {
      const opened: Transaction = { client, state: 'open', effects };
      await client.query('begin');
      const value = await transactions.run(opened, work).finally(() => {
        opened.state = 'failed';
      });
      const { command } = await client.query('commit');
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

  return Object.assign(ormOn(query), connection, { transaction, afterCommit, raw: query });
}
