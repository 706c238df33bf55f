/** A cell's text, and the columns of the grid that it covers: `from` and up to `to`. */
export type Cell = { text: string; from: number; to: number };

const OPENS = /^[$€£¥(]+$/;
const CLOSES = /^[)%]+$/;

/** Filings put a currency sign, a number and its closing bracket in three cells. */
function joined(row: Cell[]): Cell[] {
  const cells: Cell[] = [];
  for (const cell of row.filter(({ text }) => text)) {
    const last = cells.at(-1);
    if (last && (OPENS.test(last.text) || CLOSES.test(cell.text))) {
      Object.assign(last, { text: last.text + cell.text, to: cell.to });
    } else cells.push({ ...cell });
  }
  return cells;
}

/** The fewest grid columns that touch every cell. The rest of the grid is spacing. */
function columnsOf(cells: Cell[]): number[] {
  const columns: number[] = [];
  for (const { from, to } of cells.toSorted((a, b) => a.to - b.to)) {
    if ((columns.at(-1) ?? -1) < from) columns.push(to - 1);
  }
  return columns;
}

/** A line a row, with each number under its heading. A heading over several columns stands in each of them. */
export function tableText(grid: Cell[][]): string {
  const rows = grid.map(joined).filter((row) => row.length > 0);
  // One row is a bullet or a heading, laid out as a table.
  if (rows.length < 2) return (rows[0] ?? []).map(({ text }) => text).join(' ');
  const columns = columnsOf(rows.flat());
  const lineOf = (row: Cell[]) => {
    const cells = columns.map((column) => row.find(({ from, to }) => from <= column && column < to));
    const isLabel = (cell: Cell | undefined, index: number) => index > 0 && cell === cells[0];
    const texts = cells.map((cell, index) => (isLabel(cell, index) ? '' : (cell?.text ?? '')));
    return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(' | ');
  };
  return rows.map(lineOf).join('\n');
}
