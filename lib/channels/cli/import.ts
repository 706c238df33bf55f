import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import type { Settings } from '@/lib/settings';
import { withApi } from './client';

const text = { type: 'string' } as const;
const options = { symbol: text, dates: text, decimal: text, column: text, currency: text };

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [file, ...others] = positionals;
  if (!file || others.length || !values.symbol)
    throw new Error('Give one file and its symbol: import <file> --symbol AAPL');
  const body = await readFile(file);
  await withApi(settings, async (api) => {
    const { summary } = await api<{ summary: string }>(`/imports/prices?${new URLSearchParams(values)}`, {
      method: 'POST',
      body,
    });
    console.log(summary);
  });
}
