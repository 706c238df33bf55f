import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

export function Table({ className, ...props }: ComponentProps<'table'>) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
    <div className="relative overflow-x-auto" tabIndex={0}>
      <table className={cn('w-full text-sm', className)} {...props} />
    </div>
  );
}

export function TableRow({ className, ...props }: ComponentProps<'tr'>) {
  return <tr className={cn('border-b in-[tbody]:hover:bg-muted/60', className)} {...props} />;
}

export function TableHead({ className, ...props }: ComponentProps<'th'>) {
  return (
    <th
      className={cn('h-8 whitespace-nowrap px-3 text-left font-medium text-muted-foreground text-xs', className)}
      {...props}
    />
  );
}

/** The row of headings: plain `columns`, or a `TableHead` for each. */
export function TableHeader({ columns, children }: { columns?: string[]; children?: ReactNode }) {
  return (
    <thead>
      <TableRow>
        {columns?.map((column) => (
          <TableHead key={column}>{column}</TableHead>
        ))}
        {children}
      </TableRow>
    </thead>
  );
}

export function TableCell({ className, ...props }: ComponentProps<'td'>) {
  return <td className={cn('px-3 py-2', className)} {...props} />;
}
