import { AppError } from '@/lib/errors';
import { contentsOf } from './contents';
import { excerpt, notImported, refusal } from './refusal';
import { findHeader } from './rows';

const LONG_LINE = /^.{20001}/m;

/** The text of a table, from CSV or a workbook of one sheet. A file of another type is told what it is. */
async function textOf(upload: Uint8Array): Promise<{ text: string; encoding: string }> {
  const contents = await contentsOf(upload).catch((error) => {
    throw error instanceof AppError ? notImported(error.problem) : error;
  });
  if (contents.kind === 'other') throw refusal('not_a_table', { type: contents.extension.toUpperCase() });
  if (contents.kind === 'workbook') {
    const [sheet, ...others] = contents.sheets;
    if (sheet && others.length === 0) return { text: sheet.csv, encoding: 'xlsx' };
    const names = contents.sheets.slice(0, 10).map(({ name }) => excerpt(name));
    throw refusal('several_sheets', { names: names.join(', ') });
  }
  const { text, encoding } = contents;
  if (/^\s*(\{\s*"|\[\s*[[{])/.test(text)) throw refusal('json_not_table');
  if (/^\s*<(!doctype|html)/i.test(text)) throw refusal('page_not_table');
  if (/^\s*<\?xml/i.test(text)) throw refusal('xml_not_table');
  if (LONG_LINE.test(text)) throw refusal('line_too_long');
  return { text, encoding };
}

/** Finds the table in a file, however it was saved. `rowsOf` in `rows.ts` then gives its rows. */
export async function openTable(bytes: Uint8Array, vocabulary: string[], example: string) {
  const { text, encoding } = await textOf(bytes);
  return { text, encoding, header: findHeader(text, vocabulary, example) };
}
