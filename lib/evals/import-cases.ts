// Files of questions and answers, as benchmarks publish them.
import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import type { Database } from '@/db/database';
import { AppError, messageOf } from '@/lib/errors';
import { cut, plainText } from '@/lib/text';
import { contentsOf } from '@/lib/uploads/contents';
import { MAX_CASES } from './case-file';
import { addCases } from './own-cases';

const NAME_LENGTH = 60;
const MAX_ANSWER_LENGTH = 20_000;
const DELIMITERS = [',', ';', '\t'];
const COLUMNS = {
  question: /^(question|query|prompt|input|问题)$/i,
  answer: /^(answer|reference|expected|output|答案)$/i,
};

/** A ratio or a percentage. An amount could be right in any unit, so the judge reads those. */
const BARE_NUMBER = /^-?\d+(?:\.(\d+))?%$|^-?\d{1,2}\.(\d+)$/;

type Row = { place: string; cells: object };

const refusal = (message: string) => new AppError('unprocessable', `${message} Nothing was imported.`);

function read<Value>(place: string, reader: () => Value): Value {
  try {
    return reader();
  } catch (error) {
    throw refusal(`${place} cannot be read: ${cut(messageOf(error), 200)}.`);
  }
}

function rowsIn(text: string): Row[] {
  if (/^\s*\[/.test(text)) {
    const items: unknown[] = read('The JSON', () => JSON.parse(text));
    return items.map((item, index) => ({ place: `Item ${index + 1}`, cells: Object(item) }));
  }
  if (/^\s*\{/.test(text)) {
    return text.split('\n').flatMap((line, index) => {
      const place = `Line ${index + 1}`;
      return line.trim() ? { place, cells: Object(read(place, () => JSON.parse(line))) } : [];
    });
  }
  return tableIn(text);
}

/** The header is the first line that names the question's column. A title may stand above it. */
function tableIn(text: string): Row[] {
  const lines = text.split('\n');
  const namesQuestion = (line: string) => line.split(/[,;\t"]/).some((cell) => COLUMNS.question.test(cell.trim()));
  const start = Math.max(0, lines.findIndex(namesQuestion));
  const header = lines[start] ?? '';
  const [delimiter] = DELIMITERS.toSorted((a, b) => header.split(b).length - header.split(a).length);
  const options = {
    delimiter,
    columns: true,
    info: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  } as const;
  const table = lines.map((line, index) => (index >= start && line.trim() ? line : '')).join('\n');
  const records = read('The table', () => parse<{ record: object; info: { lines: number } }>(table, options));
  return records.map(({ record, info }) => ({ place: `Line ${info.lines}`, cells: record }));
}

function cellOf({ place, cells }: Row, column: keyof typeof COLUMNS): string {
  const [, value] = Object.entries(cells).find(([name]) => COLUMNS[column].test(name.trim())) ?? [];
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (!text) throw refusal(`${place} has no ${column}. Each row needs a "question" and an "answer".`);
  if (text.length > MAX_ANSWER_LENGTH)
    throw refusal(`${place}: the ${column} is over ${MAX_ANSWER_LENGTH} characters.`);
  return text;
}

function checkFor(answer: string) {
  const found = BARE_NUMBER.exec(answer);
  if (!found) return { agreesWith: answer };
  const decimals = (found[1] ?? found[2] ?? '').length;
  return { numbers: { value: Number.parseFloat(answer), within: Number(`5e-${decimals + 1}`) } };
}

function caseOf(row: Row) {
  const ask = cellOf(row, 'question');
  const mark = createHash('sha256').update(ask).digest('hex').slice(0, 8);
  const name = `qa: ${cut(ask.replace(/[\s\p{Cc}]+/gu, ' '), NAME_LENGTH)} (${mark})`;
  return { name, data: 'live', ask, expect: checkFor(cellOf(row, 'answer')) };
}

/** All of the file or none. A question that is already a case is left as it is. */
export async function importCases(db: Database, ownerId: string, bytes: Uint8Array) {
  const contents = await contentsOf(bytes);
  if (contents.kind === 'other')
    throw refusal(`This is a ${contents.extension.toUpperCase()} file, not a table or JSON.`);
  const texts = contents.kind === 'text' ? [contents.text] : contents.sheets.map(({ csv }) => csv);
  const rows = texts.flatMap((text) => rowsIn(plainText(text)));
  if (!rows.length) throw refusal('The file has no rows.');
  if (rows.length > MAX_CASES) throw refusal(`The file has more than ${MAX_CASES} rows.`);
  const imported = (await addCases(db, ownerId, rows.map(caseOf))).filter(({ isNew }) => isNew).length;
  return { imported, skipped: rows.length - imported };
}
