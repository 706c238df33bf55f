'use client';

import type { ComponentProps, ReactElement } from 'react';
import { DropdownMenu, DropdownMenuContent, DropdownMenuTrigger } from '@/components/ui/dropdown-menu';

/** A button, and the items that it opens. */
export function Menu({ trigger, ...content }: ComponentProps<typeof DropdownMenuContent> & { trigger: ReactElement }) {
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>{trigger}</DropdownMenuTrigger>
      <DropdownMenuContent align="start" {...content} />
    </DropdownMenu>
  );
}
