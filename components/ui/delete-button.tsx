import { Trash2 } from 'lucide-react';
import type { ComponentProps } from 'react';
import { ConfirmDialog } from './confirm-dialog';
import { IconButton } from './icon-button';

/** A bin that asks first. Its label is the dialog's title, unless one is given. */
export function DeleteButton({ label, ...dialog }: ComponentProps<typeof ConfirmDialog> & { label?: string }) {
  return (
    <ConfirmDialog {...dialog}>
      <IconButton label={label ?? dialog.title}>
        <Trash2 />
      </IconButton>
    </ConfirmDialog>
  );
}
