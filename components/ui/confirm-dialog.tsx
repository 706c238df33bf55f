'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Button } from './button';
import { DialogClose, DialogFooter, TitledDialog } from './dialog';
import { ErrorState } from './error-state';

type Props = {
  title: string;
  description: string;
  /** Shown under the description, such as a choice of what else goes. */
  details?: ReactNode;
  /** The verb on the button, such as "Delete". */
  action: string;
  /** The dialog waits for a promise, and stays open with the error if it is rejected. */
  onConfirm: () => unknown;
  /** The button that opens it. Without one, as from a menu, it starts open: unmount it in `onClosed`. */
  children?: ReactElement;
  onClosed?: () => void;
  /** For an action that destroys nothing. */
  variant?: 'default';
};

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ details, action, onConfirm, children, onClosed, variant, ...heading }: Props) {
  const t = useTranslations('ui');
  const [open, setOpen] = useState(!children);
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: async () => onConfirm(),
    onSuccess: () => setOpen(false),
  });
  function afterClosing() {
    reset();
    onClosed?.();
  }
  return (
    <TitledDialog open={open} onOpenChange={setOpen} trigger={children} onClosed={afterClosing} {...heading}>
      {details}
      {error && <ErrorState error={error} />}
      <DialogFooter>
        <DialogClose asChild>
          <Button variant="outline">{t('cancel')}</Button>
        </DialogClose>
        <Button variant={variant ?? 'destructive'} disabled={isPending} onClick={() => mutate()}>
          {action}
        </Button>
      </DialogFooter>
    </TitledDialog>
  );
}
