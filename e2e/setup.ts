import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startProduct } from '../testing/product-process';

/** Making a database takes seconds, so each server of the specs starts from a copy of this home folder. */
export default async function setup() {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-template-'));
  await (await startProduct({ FINBAYES_HOME: home })).close();
  process.env.TEMPLATE_HOME = home;
  return () => rmSync(home, { recursive: true });
}
