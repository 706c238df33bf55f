import { problem } from '@/lib/errors';
import { expectKind, openImport } from '@/lib/finance/imports/kinds';
import { type Header, indexOf, listed, plain } from '@/lib/tables/header';
import { isMissing } from '@/lib/tables/numbers';
import { refusal } from '@/lib/tables/refusal';
import { cellAt, checkWidth, rowsOf } from '@/lib/tables/rows';
import { wellFormed } from '@/lib/text';

const MAX_ROWS = 200_000;
/** An index entry holds the question, and takes about 2,700 bytes. */
const MAX_QUESTION_BYTES = 2000;
/** What an export puts before a question that a spreadsheet would run. */
const ESCAPE = /^'(?=[=+\-@＝＋－＠])/;

const NAMES = {
  question: 'question 问题',
  date: 'date madeon forecastdate 日期 预测日期',
  probability: 'probability prob 概率',
  outcome: 'outcome result 结果',
  resolved: 'resolvedon resolutiondate resolveddate knownon 揭晓日期',
  baseline: 'baseline 基准',
};

type Field = keyof typeof NAMES;

export type ForecastRow = Record<Field, string> & { line: number };

function columnsOf(header: Header) {
  expectKind(header, 'forecasts');
  return Object.entries(NAMES).map(([field, names]) => {
    const index = indexOf(header, names);
    if (index === undefined && field !== 'resolved' && field !== 'baseline') {
      throw refusal(problem('no_column', { name: field, columns: listed(header) }), header.line);
    }
    const name = header.cells[index ?? -1];
    if (name && header.plainCells.filter((cell) => cell === plain(name)).length > 1) {
      throw refusal(problem('twin_columns', { name: field }), header.line);
    }
    return { field, index: index ?? -1, inPercent: Boolean(name?.normalize('NFKC').includes('%')) };
  });
}

/** The file's rows by what their cells mean, and the lines that hold no forecast, such as notes and totals. */
export async function forecastRows(bytes: Uint8Array) {
  const { text, header } = await openImport(bytes, 'forecasts', NAMES);
  const columns = columnsOf(header);
  const rows: ForecastRow[] = [];
  const skipped: number[] = [];
  for await (const written of rowsOf(text, header.separator, header.line)) {
    const { line, cells } = written;
    const values = columns.map(({ field, index }) => [
      field,
      field === 'question' ? (cells[index] ?? '') : cellAt(written, index),
    ]);
    const row: ForecastRow = { line, ...Object.fromEntries(values) };
    const isHeader = plain(row.date) !== '' && NAMES.date.split(' ').includes(plain(row.date));
    const isTotal = !row.date && /^(|total|sum|average|mean|合计|总计|平均)$/.test(plain(row.question));
    if (
      isHeader ||
      isTotal ||
      (isMissing(row.date) && !row.probability) ||
      (cells[0]?.startsWith('#') && !/\d/.test(row.date))
    ) {
      skipped.push(line);
      continue;
    }
    checkWidth(written, header);
    row.question = wellFormed(row.question).replace(ESCAPE, '').replace(/\s+/g, ' ').normalize();
    if (!row.question) throw refusal(problem('no_question'), line);
    if (Buffer.byteLength(row.question) > MAX_QUESTION_BYTES) {
      throw refusal(problem('question_too_long', { max: MAX_QUESTION_BYTES.toLocaleString('en') }), line);
    }
    if (rows.push(row) > MAX_ROWS)
      throw refusal(problem('too_many_forecasts', { max: MAX_ROWS.toLocaleString('en') }), line);
  }
  if (rows.length === 0) throw refusal(problem('no_forecasts_in_file'), header.line);
  const inPercent = (wanted: Field) => columns.some(({ field, inPercent }) => field === wanted && inPercent);
  return { rows, skipped, inPercent };
}
