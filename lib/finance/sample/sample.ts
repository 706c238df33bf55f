import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { packageFile } from '@/db/package-file';
import type { Series } from '../series';
import { sampleListings } from './listings';

export async function sampleSeries(symbol: string): Promise<Series | undefined> {
  const listing = sampleListings.find((each) => each.symbol === symbol);
  if (!listing) return undefined;
  const text = String(gunzipSync(await readFile(packageFile('lib/finance/sample/closes.csv.gz'))));
  const [header = '', ...lines] = text.trimEnd().split('\n');
  const column = header.split(',').indexOf(symbol);
  const bars = lines.map((line) => ({ date: line.slice(0, 10), close: Number(line.split(',')[column]) }));
  // The index is a price index: it leaves dividends out, and has no splits.
  const adjustedFor = symbol === '^GSPC' ? 'splits' : 'splits_and_dividends';
  // Apple halved on a profit warning.
  const crashes = symbol === 'AAPL' ? ['2000-09-29'] : undefined;
  return { ...listing, source: 'sample', adjustedFor, bars, splits: [], crashes };
}
