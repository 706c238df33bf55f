import { AppError } from '@/lib/errors';
import { contentsOf } from './contents';
import { findHeader } from './header';
import { excerpt, refusal } from './refusal';

const LONG_LINE = /^.{20001}/m;

/** The text of a table, from CSV or a workbook of one sheet. A file of another type is told what it is. */
async function textOf(upload: Uint8Array): Promise<{ text: string; encoding: string }> {
  const contents = await contentsOf(upload).catch((error) => {
    throw error instanceof AppError ? refusal(error.message) : error;
  });
  if (contents.kind === 'other') {
    throw refusal(`This is a ${contents.extension.toUpperCase()} file, not a table. Save the table as CSV or .xlsx.`);
  }
  if (contents.kind === 'workbook') {
    const [sheet, ...others] = contents.sheets;
    if (sheet && others.length === 0) return { text: sheet.csv, encoding: 'xlsx' };
    const names = contents.sheets.slice(0, 10).map(({ name }) => excerpt(name));
    throw refusal(`The workbook has several sheets (${names.join(', ')}). Save the one to import as CSV.`);
  }
  const { text, encoding } = contents;
  if (/^\s*(\{\s*"|\[\s*[[{])/.test(text)) throw refusal('This is JSON, not a CSV table.');
  if (/^\s*<(!doctype|html)/i.test(text)) throw refusal('This is a web page, not a CSV table.');
  if (/^\s*<\?xml/i.test(text)) throw refusal('This is XML, not a CSV table.');
  if (LONG_LINE.test(text)) throw refusal('A line is longer than 20,000 characters.');
  return { text, encoding };
}

/** Finds the table in a file, however it was saved. `rowsOf` in `rows.ts` then gives its rows. */
export async function openTable(bytes: Uint8Array, vocabulary: string[], example: string) {
  const { text, encoding } = await textOf(bytes);
  return { text, encoding, header: findHeader(text, vocabulary, example) };
}
