import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';

type Props = {
  head: ReactNode[];
  /** A row's first cell names it. A row with nothing after its name is left out. */
  rows: ReactNode[][];
  /** How many columns from the left hold words, and not figures. */
  textColumns?: number;
};

const CELL = 'whitespace-nowrap px-2 py-1.5 text-xs first:pl-0 last:pr-0';

export function FigureTable({ head, rows, textColumns = 1 }: Props) {
  const filled = rows.filter((row) => row.slice(1).some((cell) => cell !== undefined));
  const classOf = (column: number) => cn(CELL, column >= textColumns && 'text-right');
  if (filled.length === 0) return null;
  return (
    <Table>
      <thead>
        <TableRow>
          {[...head.entries()].map(([column, cell]) => (
            <TableHead key={column} className={classOf(column)}>
              {cell}
            </TableHead>
          ))}
        </TableRow>
      </thead>
      <tbody>
        {[...filled.entries()].map(([place, row]) => (
          <TableRow key={place} className="last:border-0">
            {[...row.entries()].map(([column, cell]) => (
              <TableCell key={column} className={classOf(column)}>
                {cell ?? <span className="text-muted-foreground">–</span>}
              </TableCell>
            ))}
          </TableRow>
        ))}
      </tbody>
    </Table>
  );
}
