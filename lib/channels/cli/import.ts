import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import type { Settings } from '@/lib/base/settings';
import { flag, text, withApi } from './client';

const forPrices = { symbol: text, dates: text, decimal: text, column: text, currency: text };
const options = { ...forPrices, account: text, date: text, positions: flag, preview: flag };

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [file, ...others] = positionals;
  const { positions, preview, ...query } = values;
  if (!file || others.length || Boolean(positions) === Boolean(query.symbol)) {
    throw new Error('Give one file and its symbol: import <file> --symbol AAPL. For a portfolio: --positions');
  }
  if (preview && !positions) throw new Error('--preview goes with --positions.');
  const path = positions ? `/imports/positions?preview=${Boolean(preview)}&` : '/imports/prices?';
  const body = await readFile(file);
  await withApi(settings, async (api) => {
    const { summary } = await api<{ summary: string }>(`${path}${new URLSearchParams(query)}`, {
      method: 'POST',
      body,
    });
    console.log(summary);
  });
}
