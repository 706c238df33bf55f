import { createHash } from 'node:crypto';
import { serve } from '@/lib/tables/reply';
import type { ImportOptions, PositionOptions } from './options';
import { readPositionFile } from './position-file';
import { readPriceFile } from './price-file';

type Upload<Options> = { bytes: Uint8Array; options: Options };

async function prices({ bytes, options }: Upload<ImportOptions>) {
  const { series, reading } = await readPriceFile(bytes, options);
  const extent = {
    digest: createHash('sha256').update(JSON.stringify(series)).digest('hex'),
    firstDate: series.bars[0]?.date ?? '',
    lastDate: series.bars.at(-1)?.date ?? '',
    count: series.bars.length,
  };
  // As text, which the main thread passes to the database with no work of its own.
  return { series: { ...series, ...extent, bars: JSON.stringify(series.bars) }, reading };
}

export const readers = {
  prices,
  positions: ({ bytes, options }: Upload<PositionOptions>) => readPositionFile(bytes, options),
};

export default serve(readers);
