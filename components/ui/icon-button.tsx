import type { ComponentProps } from 'react';
import { Button } from './button';
import { Tooltip } from './tooltip';

/** A button that shows only an icon. `label` is its tooltip and its name for screen readers. */
export function IconButton({ label, ...props }: ComponentProps<typeof Button> & { label: string }) {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon-sm" aria-label={label} {...props} />
    </Tooltip>
  );
}
