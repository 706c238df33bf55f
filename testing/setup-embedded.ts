import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '@/db/database';

/** Making a cluster takes seconds, so tests copy this one. */
export default async function setup(project) {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-template-'));
  await (await openDatabase({ home })).close();
  project.provide('templateHome', home);
  return () => rmSync(home, { recursive: true });
}
