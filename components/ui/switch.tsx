'use client';

import { Switch as Primitive } from 'radix-ui';
import type { ComponentProps } from 'react';

/** Give it an `aria-label`. */
export function Switch(props: ComponentProps<typeof Primitive.Root>) {
  return (
    <Primitive.Root
      className="flex h-5 w-8 shrink-0 items-center rounded-full bg-input p-0.5 aria-checked:bg-primary"
      {...props}
    >
      <Primitive.Thumb className="size-4 rounded-full bg-background transition-transform data-[state=checked]:translate-x-3" />
    </Primitive.Root>
  );
}
