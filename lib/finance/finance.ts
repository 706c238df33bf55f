import { readFileSync } from 'node:fs';
import type { Database } from '@/db/database';
import { packageFile } from '@/db/package-file';
import type { CallContext, Tool } from '@/lib/agent/tools/tool';
import type { Settings } from '@/lib/settings';
import type { FinanceContext } from './context';
import { createPriceImports } from './imports/price-imports';
import { pricesFor } from './prices';
import { SAMPLE, sampleOnly } from './sources/sources';
import { createYahoo } from './sources/yahoo';
import { symbolsFor } from './symbols';
import { calculate } from './tools/calculate';
import { priceHistory } from './tools/price-history';
import { quote } from './tools/quote';
import { searchSymbols } from './tools/search-symbols';

const tools: Tool<FinanceContext>[] = [quote, searchSymbols, priceHistory, calculate];

export function createFinance({ db, settings }: { db: Database; settings: Settings }) {
  const sources = { yahoo: createYahoo(db, settings), imports: createPriceImports(db) };
  return {
    tools,
    imports: sources.imports,
    contextFor: ({ ownerId, run }: CallContext): FinanceContext => {
      const from = run?.dataset === SAMPLE ? sampleOnly : sources;
      return { prices: pricesFor(ownerId, from), symbols: symbolsFor(ownerId, from) };
    },
    instructions: readFileSync(packageFile('lib/finance/instructions.md'), 'utf8').trim(),
  };
}
