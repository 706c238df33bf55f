'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useState } from 'react';
import { ApiError, api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { DialogClose, DialogFooter, TitledDialog } from '@/components/ui/dialog';
import { Diff } from '@/components/ui/diff';
import { ErrorState } from '@/components/ui/error-state';
import { Input, Textarea } from '@/components/ui/input';
import { type Entry, FILES, type OpenFile } from './files-api';

const hasStatus = (error: unknown, status: number) => error instanceof ApiError && error.status === status;

const latestOf = ({ id }: OpenFile) =>
  api<OpenFile>(`${FILES}/${id}`).catch((error) => (hasStatus(error, 404) ? ('deleted' as const) : undefined));

function FileForm({ file, onSaved }: { file?: OpenFile; onSaved(): void }) {
  const t = useTranslations('files');
  const client = useQueryClient();
  const router = useRouter();
  const [opened] = useState(file);
  const [path, setPath] = useState(file?.path ?? '');
  const [content, setContent] = useState(file?.content ?? '');
  /** What became of the file while it was open here. The next save is over this, which the person has seen. */
  const [conflict, setConflict] = useState<OpenFile | 'deleted'>();
  const base = path === opened?.path && conflict !== 'deleted' ? (conflict ?? opened) : undefined;
  const save = useMutation({
    mutationFn: () => api<Entry>(FILES, { json: { path, content, basedOn: base?.version } }),
    async onSuccess({ id }) {
      await client.invalidateQueries({ queryKey: [FILES] });
      router.push(`/files/${id}`);
      onSaved();
    },
    async onError(error) {
      if (!base || !hasStatus(error, 409)) return;
      setConflict(await latestOf(base));
      void client.invalidateQueries({ queryKey: [FILES] });
    },
  });
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate();
  }
  return (
    <form onSubmit={submit} className="min-w-0 space-y-3">
      <Input
        required
        aria-label={t('pathLabel')}
        placeholder="notes/plan.md"
        value={path}
        disabled={opened && !conflict}
        onChange={({ target }) => setPath(target.value)}
      />
      <Textarea
        aria-label={t('content')}
        value={content}
        onChange={({ target }) => setContent(target.value)}
        className={`resize-none font-mono ${conflict ? 'h-[20dvh]' : 'h-[45dvh]'}`}
      />
      {save.error && <ErrorState error={save.error} />}
      {conflict === 'deleted' && <p>{t('conflict.deleted')}</p>}
      {conflict && base && (
        <>
          <p>{t('conflict.changed', { version: base.version })}</p>
          <Diff before={base.content} after={content} />
        </>
      )}
      <DialogFooter>
        <DialogClose asChild>
          <Button variant="outline">{t('discard')}</Button>
        </DialogClose>
        <Button type="submit" disabled={save.isPending}>
          {t(conflict && base ? 'conflict.saveAnyway' : 'save')}
        </Button>
      </DialogFooter>
    </form>
  );
}

/** Writes a new file, or the next version of the one given. */
export function FileEditor({ file }: { file?: OpenFile }) {
  const t = useTranslations('files');
  const [open, setOpen] = useState(false);
  const title = t(file ? 'edit' : 'new');
  const trigger = (
    <Button variant="outline">
      {file ? <Pencil /> : <Plus />} {title}
    </Button>
  );
  return (
    <TitledDialog
      open={open}
      onOpenChange={setOpen}
      trigger={trigger}
      title={title}
      description={t(file ? 'editHint' : 'newHint')}
      className="max-w-2xl"
    >
      <FileForm file={file} onSaved={() => setOpen(false)} />
    </TitledDialog>
  );
}
