'use client';

import { Progress as Primitive } from 'radix-ui';
import type { ComponentProps } from 'react';
import { cn } from './cn';

/** `value` is a percentage. Give it an `aria-label`. */
export function Progress({ className, value, ...props }: ComponentProps<typeof Primitive.Root>) {
  return (
    <Primitive.Root value={value} className={cn('h-1.5 overflow-hidden rounded-full bg-accent', className)} {...props}>
      <Primitive.Indicator className="h-full bg-primary transition-[width]" style={{ width: `${value ?? 0}%` }} />
    </Primitive.Root>
  );
}
