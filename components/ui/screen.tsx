import type { ComponentProps } from 'react';
import { cn } from './cn';

const WIDTHS = { normal: 'max-w-4xl', wide: 'max-w-6xl', full: '' };

/** The frame of a screen. What is inside can ask for its width, as in `@3xl:grid-cols-2`. */
export function Screen({
  width = 'normal',
  className,
  ...props
}: ComponentProps<'div'> & { width?: keyof typeof WIDTHS }) {
  return <div className={cn('@container mx-auto w-full space-y-5 p-4 md:p-6', WIDTHS[width], className)} {...props} />;
}
