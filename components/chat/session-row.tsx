'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Ellipsis, Hand, Pencil, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type FormEvent, useRef, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Dialog, DialogClose, DialogContent, DialogFooter, DialogTitle } from '@/components/ui/dialog';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { isComposing } from './keys';
import { type ListedSession, SESSIONS } from './queries';

type Action = 'rename' | 'delete';
type RowProps = { session: ListedSession; current: boolean };

function RenameForm({ session, onDone }: { session: ListedSession; onDone: () => void }) {
  const t = useTranslations();
  const queryClient = useQueryClient();
  const [title, setTitle] = useState(session.title);
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => api(`/api/v1/sessions/${session.id}`, { method: 'PATCH', json: { title } }),
    onSuccess() {
      onDone();
      void queryClient.invalidateQueries({ queryKey: SESSIONS });
    },
  });
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    mutate();
  }
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-3">
      <DialogTitle>{t('chat.sessions.renameTitle')}</DialogTitle>
      <Input
        aria-label={t('chat.sessions.title')}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && isComposing(event) && event.preventDefault()}
      />
      {error && <ErrorState error={error} />}
      <DialogFooter>
        <DialogClose asChild>
          <Button variant="outline">{t('ui.cancel')}</Button>
        </DialogClose>
        <Button type="submit" disabled={isPending || !title.trim()}>
          {t('chat.sessions.rename')}
        </Button>
      </DialogFooter>
    </form>
  );
}

export function SessionRow({ session, current }: RowProps) {
  const t = useTranslations('chat');
  const [action, setAction] = useState<Action>();
  const menuButton = useRef<HTMLButtonElement>(null);
  const router = useRouter();
  const queryClient = useQueryClient();
  const close = () => setAction(undefined);
  function backToMenu() {
    close();
    menuButton.current?.focus();
  }
  async function remove() {
    await api(`/api/v1/sessions/${session.id}`, { method: 'DELETE' });
    if (current) router.replace('/');
    // A deleted chat has no outline to refresh.
    void queryClient.invalidateQueries({ queryKey: [...SESSIONS, 'list'] });
  }
  return (
    <li className="group flex h-8 items-center rounded-md hover:bg-accent has-aria-[current]:bg-accent">
      <Link
        href={`/chat/${session.id}`}
        prefetch={false}
        title={session.title}
        aria-current={current ? 'page' : undefined}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pl-2 -outline-offset-2"
      >
        <span className="truncate">{session.title}</span>
        {session.waiting && <Hand role="img" aria-label={t('waiting')} className="size-3.5 text-warning" />}
        {session.busy && !session.waiting && (
          <span
            role="img"
            aria-label={t('working')}
            className="size-1.5 shrink-0 rounded-full bg-primary motion-safe:animate-pulse"
          />
        )}
      </Link>
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button
            ref={menuButton}
            variant="ghost"
            size="icon-sm"
            aria-label={t('sessions.actions', { title: session.title })}
            className="pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
          >
            <Ellipsis />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="start">
          <DropdownMenuItem onSelect={() => setAction('rename')}>
            <Pencil />
            {t('sessions.rename')}
          </DropdownMenuItem>
          <DropdownMenuItem className="text-destructive" onSelect={() => setAction('delete')}>
            <Trash2 />
            {t('sessions.delete')}
          </DropdownMenuItem>
        </DropdownMenuContent>
      </DropdownMenu>
      {action === 'rename' && (
        <Dialog open onOpenChange={close}>
          <DialogContent onCloseAutoFocus={backToMenu}>
            <RenameForm session={session} onDone={close} />
          </DialogContent>
        </Dialog>
      )}
      {action === 'delete' && (
        <ConfirmDialog
          title={t('sessions.deleteTitle')}
          description={t('sessions.deleteWarning', { title: session.title })}
          action={t('sessions.delete')}
          onConfirm={remove}
          onClosed={backToMenu}
        />
      )}
    </li>
  );
}
