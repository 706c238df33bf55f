import { problem } from '@/lib/errors';
import { excerpt, refusal } from './refusal';
import { headRows, type Row } from './rows';

/** For each field, its column's names as `plain` leaves them, set apart by spaces, the most wanted first. */
export type Names = Record<string, string>;

export type Header = Row & { separator: string; plainCells: string[] };

/** Without case, accents, punctuation or a unit in brackets: "Zamknięcie (PLN)" is "zamkniecie". */
export const plain = (name: string): string =>
  name
    .slice(0, 100)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=.)[([].*[)\]]|[^\p{L}\p{N}]/gu, '');

export const asHeader = (row: Row, separator: string): Header => ({
  ...row,
  separator,
  plainCells: row.cells.map(plain),
});

export function indexOf({ plainCells }: Header, names: string): number | undefined {
  return names
    .split(' ')
    .map((name) => plainCells.indexOf(name))
    .find((index) => index >= 0);
}

export const listed = ({ cells }: Row): string => cells.filter(Boolean).slice(0, 50).map(excerpt).join(', ');

/** The row that names the most known columns. Its separator is the file's. */
export function findHeader(text: string, vocabulary: string[], example: string): Header {
  const score = (row: Header) => vocabulary.filter((names) => indexOf(row, names) !== undefined).length;
  const rows = headRows(text).map((row) => asHeader(row, row.separator));
  const scored = rows.map((row) => ({ row, known: score(row) }));
  const [best] = scored.filter(({ known }) => known > 0).sort((a, b) => b.known - a.known);
  if (!best) throw refusal(problem('no_header', { example }), 1);
  return best.row;
}
