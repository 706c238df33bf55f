import { startModelServer } from '../testing/model-server';
import { startPostgres } from '../testing/postgres';
import { startProduct } from '../testing/product-process';
import { findPostgres } from '../testing/programs.js';
import type { Closing } from './closing';

/** One `finbayes serve` and a scripted model, on a Postgres server unless `--embedded` is given. */
export async function startLoneServer(closing: Closing, env: Record<string, string> = {}) {
  const bin = process.argv.includes('--embedded') ? undefined : findPostgres();
  const postgres = bin ? await startPostgres(bin) : undefined;
  closing(() => postgres?.stop());
  const model = await startModelServer();
  closing(model.close);
  const product = await startProduct({
    ...env,
    DATABASE_URL: postgres && `${postgres.url}/postgres`,
    FINBAYES_CUSTOM_BASE_URL: model.url,
    FINBAYES_MODEL: 'custom/scripted',
  });
  closing(product.close);
  return { model, product, database: postgres ? 'a Postgres server' : 'the embedded database' };
}

/** Does `count` pieces of work, `atOnce` at a time. */
export async function inParallel(count: number, atOnce: number, work: () => Promise<unknown>): Promise<void> {
  let begun = 0;
  async function lane() {
    while (begun++ < count) await work();
  }
  await Promise.all(Array.from({ length: atOnce }, lane));
}
