import type { ComponentProps } from 'react';
import { cn } from './cn';

// Safari on a phone zooms in on a field whose text is under 16px.
const FIELD =
  'w-full min-w-0 rounded-md border border-input bg-card px-2.5 text-base placeholder:text-muted-foreground focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-destructive md:text-sm';

// Without `autoComplete`, a browser offers what was typed to its next user, and puts it back when they go Back.
export function Input({ className, ...props }: ComponentProps<'input'>) {
  return <input autoComplete="off" className={cn(FIELD, 'h-8', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return <textarea autoComplete="off" className={cn(FIELD, 'field-sizing-content py-2', className)} {...props} />;
}
