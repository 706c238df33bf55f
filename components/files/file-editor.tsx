'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogDescription, DialogFooter, DialogTitle } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { Input, Textarea } from '@/components/ui/input';
import { type Entry, FILES, type OpenFile } from './files-api';

const draftOf = (file?: OpenFile) => ({ path: file?.path ?? '', content: file?.content ?? '', basedOn: file?.version });

/** Writes a new file, or the next version of the one given. Closing the dialog keeps what was typed. */
export function FileEditor({ file }: { file?: OpenFile }) {
  const t = useTranslations('files');
  const client = useQueryClient();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState<ReturnType<typeof draftOf>>();
  const draft = typed ?? draftOf(file);
  const save = useMutation({
    mutationFn: () => api<Entry>(FILES, { json: draft }),
    async onSuccess({ id }) {
      await client.invalidateQueries({ queryKey: [FILES] });
      router.push(`/files/${id}`);
      discard();
    },
  });
  function discard() {
    setOpen(false);
    setTyped(undefined);
    save.reset();
  }
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate();
  }
  const title = t(file ? 'edit' : 'new');
  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <Button variant="outline" onClick={() => setOpen(true)}>
        {file ? <Pencil /> : <Plus />} {title}
      </Button>
      <DialogContent className="max-w-2xl">
        <DialogTitle>{title}</DialogTitle>
        <DialogDescription>{t(file ? 'editHint' : 'newHint')}</DialogDescription>
        <form onSubmit={submit} className="min-w-0 space-y-3">
          <Input
            required
            aria-label={t('pathLabel')}
            placeholder="notes/plan.md"
            value={draft.path}
            disabled={Boolean(file)}
            onChange={({ target }) => setTyped({ ...draft, path: target.value })}
          />
          <Textarea
            aria-label={t('content')}
            value={draft.content}
            onChange={({ target }) => setTyped({ ...draft, content: target.value })}
            className="h-[45dvh] resize-none font-mono"
          />
          {save.error && <ErrorState error={save.error} />}
          <DialogFooter>
            <Button type="button" variant="outline" onClick={discard}>
              {t('discard')}
            </Button>
            <Button type="submit" disabled={save.isPending}>
              {t('save')}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
