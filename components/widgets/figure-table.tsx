import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';

type Props = {
  head: ReactNode[];
  /** A row's first cell names it. A row with nothing after its name is left out. */
  rows: ReactNode[][];
};

const CELL =
  'px-1.5 py-1.5 text-right text-xs first:sticky first:left-0 first:bg-card first:pl-0 first:text-left last:pr-0';

export function FigureTable({ head, rows }: Props) {
  const filled = rows.filter((row) => row.slice(1).some((cell) => cell !== undefined));
  if (filled.length === 0) return null;
  return (
    <Table>
      <thead>
        <TableRow>
          {[...head.entries()].map(([column, cell]) => (
            <TableHead key={column} className={cn(CELL, 'whitespace-normal break-keep')}>
              {cell}
            </TableHead>
          ))}
        </TableRow>
      </thead>
      <tbody>
        {[...filled.entries()].map(([place, row]) => (
          <TableRow key={place} className="last:border-0 in-[tbody]:hover:bg-transparent">
            {[...row.entries()].map(([column, cell]) => (
              <TableCell key={column} className={cn(CELL, 'whitespace-nowrap')}>
                {cell ?? <span className="text-muted-foreground">–</span>}
              </TableCell>
            ))}
          </TableRow>
        ))}
      </tbody>
    </Table>
  );
}
