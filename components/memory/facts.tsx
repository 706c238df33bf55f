'use client';

import { Archive, Brain, LockOpen, Pencil } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useState } from 'react';
import { api } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { TitledDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Textarea } from '@/components/ui/input';
import { Progress } from '@/components/ui/progress';
import { QueryStatus } from '@/components/ui/query-status';
import { useUnsaved } from '@/components/unsaved';
import { MAX_FACT_LENGTH } from '@/lib/agent/memory/fact';
import { FactHistory, FactRow } from './fact-row';
import { type Fact, type Held, MEMORIES, type Outcome } from './memory-api';

/** Adds a fact, or corrects the one given. */
function FactForm({ fact, onSaved }: { fact?: Fact; onSaved?: () => void }) {
  const t = useTranslations('memory');
  const [text, setText] = useState(fact?.text ?? '');
  const save = useChangeOf(MEMORIES, () => api<Outcome>(MEMORIES, { json: { text, replaces: fact && [fact.id] } }));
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

function EditFact({ fact, onClose }: { fact: Fact; onClose: () => void }) {
  const t = useTranslations('memory');
  return (
    <TitledDialog open onOpenChange={onClose} title={t('edit')} description={t('editHint')} className="max-w-xl">
      <FactForm fact={fact} onSaved={onClose} />
    </TitledDialog>
  );
}

const NEARLY_FULL = 0.9;

function Fullness({ items, size, capacity }: Held) {
  const t = useTranslations('memory');
  const share = size / capacity;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted-foreground text-xs">
      <Progress value={share * 100} aria-label={t('fullness')} className="w-32" />
      <p>{t('used', { count: items.length, share })}</p>
      {share >= NEARLY_FULL && <p className="text-warning">{t('nearlyFull')}</p>}
    </div>
  );
}

export function Facts() {
  const t = useTranslations('memory');
  const query = useApi<Held>(MEMORIES);
  const forget = useChangeOf(MEMORIES, (id: number) => api(`${MEMORIES}/${id}`, { method: 'DELETE' }));
  const share = useChangeOf(MEMORIES, (id: number) => api(`${MEMORIES}/${id}/share`, { method: 'POST' }));
  // Kept here, so that what was typed outlives a row that another tab has changed.
  const [edited, edit] = useState<Fact>();
  return (
    <>
      <FactForm />
      <QueryStatus query={query} skeleton="h-24" />
      {forget.error && <ErrorState error={forget.error} />}
      {query.data?.items.length === 0 && <EmptyState icon={Brain} title={t('empty')} description={t('emptyHint')} />}
      {query.data && query.data.items.length > 0 && (
        <>
          <Fullness {...query.data} />
          <ul className="divide-y rounded-lg border bg-card">
            {query.data.items.map((fact) => (
              <FactRow key={fact.id} fact={fact}>
                {fact.privateTo && (
                  <ConfirmDialog
                    title={t('share')}
                    description={t('shareHint')}
                    action={t('share')}
                    variant="default"
                    onConfirm={() => share.mutateAsync(fact.id)}
                  >
                    <IconButton label={t('share')}>
                      <LockOpen />
                    </IconButton>
                  </ConfirmDialog>
                )}
                <FactHistory id={fact.id} />
                <IconButton label={t('edit')} onClick={() => edit(fact)}>
                  <Pencil />
                </IconButton>
                <IconButton label={t('forget')} disabled={forget.isPending} onClick={() => forget.mutate(fact.id)}>
                  <Archive />
                </IconButton>
              </FactRow>
            ))}
          </ul>
        </>
      )}
      {edited && <EditFact fact={edited} onClose={() => edit(undefined)} />}
    </>
  );
}
