'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { type ReactElement, type ReactNode, type SubmitEvent, useState } from 'react';
import { Button } from './button';
import { DialogClose, DialogFooter, TitledDialog } from './dialog';
import { ErrorState } from './error-state';

type Props = {
  trigger: ReactElement;
  title: string;
  description: string;
  action: string;
  /** Gets each named field's text. The dialog stays open with the error if this is rejected. */
  onSubmit: (fields: Record<string, string | undefined>) => Promise<unknown>;
  children: ReactNode;
};

export function FormDialog({ action, onSubmit, children, ...dialog }: Props) {
  const t = useTranslations('ui');
  const [open, setOpen] = useState(false);
  const { mutate, isPending, error, reset } = useMutation({ mutationFn: onSubmit, onSuccess: () => setOpen(false) });
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    mutate(Object.fromEntries(Array.from(new FormData(event.currentTarget), ([name, value]) => [name, String(value)])));
  }
  return (
    <TitledDialog open={open} onOpenChange={setOpen} onClosed={reset} {...dialog}>
      <form onSubmit={submit} className="space-y-3">
        {children}
        {error && <ErrorState error={error} />}
        <DialogFooter>
          <DialogClose asChild>
            <Button variant="outline">{t('cancel')}</Button>
          </DialogClose>
          <Button type="submit" disabled={isPending}>
            {action}
          </Button>
        </DialogFooter>
      </form>
    </TitledDialog>
  );
}
