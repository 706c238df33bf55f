import { readFileSync } from 'node:fs';
import type { Database } from '@/db/database';
import { packageFile } from '@/db/package-file';
import type { Tool } from '@/lib/agent/tools/tool';
import type { Settings } from '@/lib/settings';
import { calculate } from './tools/calculate';

/** What the finance tools are given, besides what every call has. */
export type FinanceContext = object;

const tools: Tool<FinanceContext>[] = [calculate];

export function createFinance(_parts: { db: Database; settings: Settings }) {
  return {
    tools,
    contextFor: (_run: { ownerId: string }): FinanceContext => ({}),
    instructions: readFileSync(packageFile('lib/finance/instructions.md'), 'utf8').trim(),
  };
}
