import { startModelServer } from '../testing/model-server';
import { startPostgres } from '../testing/postgres';
import { startProduct } from '../testing/product-process';
import { findPostgres } from '../testing/programs.js';
import type { Closing } from './closing';

/** A scripted model, and a Postgres server unless `--embedded` is given, with the variables that lead to them. */
export async function startBackends(closing: Closing) {
  const bin = process.argv.includes('--embedded') ? undefined : findPostgres();
  const postgres = bin ? await startPostgres(bin) : undefined;
  closing(() => postgres?.stop());
  const model = await startModelServer();
  closing(model.close);
  const variables = {
    DATABASE_URL: postgres && `${postgres.url}/postgres`,
    FINBAYES_CUSTOM_BASE_URL: model.url,
    FINBAYES_MODEL: 'custom/scripted',
  };
  return { model, variables };
}

/** One `finbayes serve` on them. */
export async function startLoneServer(closing: Closing, env: Record<string, string> = {}) {
  const { model, variables } = await startBackends(closing);
  const product = await startProduct({ ...env, ...variables });
  closing(product.close);
  return { model, product, database: variables.DATABASE_URL ? 'a Postgres server' : 'the embedded database' };
}

/** Does `count` pieces of work, `atOnce` at a time. */
export async function inParallel(count: number, atOnce: number, work: () => Promise<unknown>): Promise<void> {
  let begun = 0;
  async function lane() {
    while (begun++ < count) await work();
  }
  await Promise.all(Array.from({ length: atOnce }, lane));
}
