import { stringify } from 'csv-stringify/sync';
import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { AppError } from '@/lib/base/errors';
import { MEGABYTE } from './limits';

const MAX_UNPACKED_MEGABYTES = 150;

/** The workbook's XML alone, stored flat. No part unpacks past the size that it declares, so a zip bomb stops here. */
function unpacked(bytes: Uint8Array): Buffer {
  let total = 0;
  function filter({ name, size, originalSize }: UnzipFileInfo) {
    if (!/\.(xml|rels)$/.test(name)) return false;
    total += Math.max(size, originalSize);
    if (total <= MAX_UNPACKED_MEGABYTES * MEGABYTE) return true;
    throw new AppError('too_large', 'workbook_too_large', { megabytes: MAX_UNPACKED_MEGABYTES });
  }
  return Buffer.from(zipSync(unzipSync(bytes, { filter }), { level: 0 }));
}

const cast = {
  date: (date: Date) => date.toISOString().replace(/(T00:00:00)?\.\d+Z$/, ''),
  boolean: String,
  // A spreadsheet shows 15 digits, and stores 0.1 + 0.2 with 17.
  number: (value: number) => String(Number(value.toPrecision(15))),
};

/** The sheets that hold anything, each as CSV. A formula gives the value that it was saved with. */
export async function sheetsOf(bytes: Uint8Array): Promise<{ name: string; csv: string }[]> {
  try {
    const sheets = await readWorkbook(unpacked(bytes));
    return sheets
      .filter(({ data }) => data.length > 0)
      .map(({ sheet, data }) => ({ name: sheet, csv: stringify(data, { cast }) }));
  } catch (cause) {
    if (cause instanceof AppError) throw cause;
    throw new AppError('unprocessable', 'workbook_damaged');
  }
}
