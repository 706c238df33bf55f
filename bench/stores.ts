// Databases that hold a history. `BENCH_DATA` names a folder in which they are kept, so that they are filled only once.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import connect from 'postgres';
import { type Database, openDatabase } from '@/db/database';
import { openAccess } from '@/lib/auth/access';
import { readSettings } from '@/lib/base/settings';
import { startPostgres } from '../testing/postgres';
import { startProduct } from '../testing/product-process';
import { findPostgres } from '../testing/programs.js';
import { copyHistory, fillHistory } from './history';

export const KINDS = ['Postgres', 'embedded'] as const;

export type Store = { FINBAYES_HOME: string; DATABASE_URL?: string };
export type Product = Awaited<ReturnType<typeof startProduct>>;

export async function using<Result>(store: Store, work: (db: Database) => Promise<Result>): Promise<Result> {
  const db = await openDatabase({ url: store.DATABASE_URL, home: store.FINBAYES_HOME });
  return work(db).finally(() => db.close());
}

export async function openStores() {
  const bin = findPostgres();
  if (!bin) throw new Error('The benchmark starts a Postgres server, and found no `initdb` on the PATH.');
  const kept = process.env.BENCH_DATA && resolve(process.env.BENCH_DATA);
  const folder = kept || mkdtempSync(join(tmpdir(), 'finbayes-bench-'));
  mkdirSync(folder, { recursive: true });
  const postgres = await startPostgres(bin, kept && join(kept, 'postgres'));
  const server = connect(`${postgres.url}/postgres`, { onnotice() {} });
  const products: Product[] = [];

  async function once(name: string, fill: () => Promise<unknown>) {
    const mark = join(folder, `${name}.filled`);
    if (existsSync(mark)) return;
    const start = performance.now();
    await fill();
    writeFileSync(mark, '');
    console.log(`Filled ${name} in ${Math.round((performance.now() - start) / 1000)} s.`);
  }

  async function withRuns(kind: (typeof KINDS)[number], runs: number): Promise<Store> {
    const name = `${kind.toLowerCase()}_${runs}`;
    const store = {
      FINBAYES_HOME: join(folder, name),
      ...(kind === 'Postgres' && { DATABASE_URL: `${postgres.url}/${name}` }),
    };
    await once(name, async () => {
      const source = kind === 'embedded' && (await withRuns('Postgres', runs));
      rmSync(store.FINBAYES_HOME, { recursive: true, force: true });
      if (!source) {
        await server.unsafe(`drop database if exists ${name}`);
        await server.unsafe(`create database ${name}`);
      }
      await using(store, async (db) => {
        await openAccess(db, readSettings(store));
        await (source ? using(source, (from) => copyHistory(from, db)) : fillHistory(db, runs));
        await db.raw('vacuum (analyze)');
      });
    });
    return store;
  }

  return {
    folder,
    once,
    withRuns,
    async serve(env: Store & Record<string, string>) {
      const product = await startProduct(env);
      products.push(product);
      return product;
    },
    async close() {
      await Promise.all(products.map((product) => product.close()));
      await server.end();
      await postgres.stop();
      if (!kept) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
