import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogDescription, DialogTitle } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { Textarea } from '@/components/ui/input';
import { useUnsaved } from '@/components/unsaved';
import { MAX_FACT_LENGTH } from '@/lib/agent/memory/fact';
import { type Fact, MEMORIES, useMemoryChange } from './memory-api';

/** Adds a fact, or corrects the one given. */
export function FactForm({ fact, onSaved }: { fact?: Fact; onSaved?: () => void }) {
  const t = useTranslations('memory');
  const [text, setText] = useState(fact?.text ?? '');
  const save = useMemoryChange(() => api(MEMORIES, { json: { text, replaces: fact && [fact.id] } }));
  useUnsaved(text !== (fact?.text ?? ''));
  const excess = text.length - MAX_FACT_LENGTH;
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate(undefined, { onSuccess: onSaved ?? (() => setText('')) });
  }
  return (
    <form onSubmit={submit} className="space-y-2">
      <div className="flex items-end gap-2">
        <Textarea
          aria-label={t(fact ? 'fact' : 'newFact')}
          aria-invalid={excess > 0}
          placeholder={t('placeholder')}
          value={text}
          readOnly={save.isPending}
          onChange={({ target }) => setText(target.value)}
          className="wrap-anywhere max-h-48 resize-none py-1.25"
        />
        <Button type="submit" disabled={!text.trim() || excess > 0 || save.isPending}>
          {t(fact ? 'save' : 'add')}
        </Button>
      </div>
      <p role="status" className="text-muted-foreground text-xs empty:hidden">
        {excess > 0 && t('tooLong', { excess, limit: MAX_FACT_LENGTH })}
        {!text && save.data?.status === 'already_known' && t('alreadyKnown')}
      </p>
      {save.error && <ErrorState error={save.error} />}
    </form>
  );
}

export function EditFact({ fact, onClose }: { fact: Fact; onClose: () => void }) {
  const t = useTranslations('memory');
  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent className="max-w-xl">
        <DialogTitle>{t('edit')}</DialogTitle>
        <DialogDescription>{t('editHint')}</DialogDescription>
        <FactForm fact={fact} onSaved={onClose} />
      </DialogContent>
    </Dialog>
  );
}
