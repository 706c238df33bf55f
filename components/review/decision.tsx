import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { type KeyboardEvent, type SubmitEvent, useState } from 'react';
import { USERS } from '@/components/accounts/queries';
import { api } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { useServerWords } from '@/components/server-words';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { TextAreaField } from '@/components/ui/fields';
import { useUnsaved } from '@/components/unsaved';
import type { Page } from '@/lib/base/paging';
import type { Sharing } from '@/lib/review/decide';
import { KeyButton } from './key-button';
import { PROPOSALS, type Proposal } from './review-api';

function Share({ proposal: { id, kind, sharedFrom } }: { proposal: Proposal }) {
  const t = useTranslations('review.share');
  const inWords = useServerWords();
  const team = useApi<Page<unknown>>(USERS).data?.items ?? [];
  const { mutateAsync, data } = useChangeOf(PROPOSALS, () =>
    api<Sharing>(`${PROPOSALS}/${id}/share`, { method: 'POST' }),
  );
  if (sharedFrom) return <p className="text-muted-foreground">{t('copy')}</p>;
  if (team.length < 2 || (kind !== 'memory' && kind !== 'skill')) return null;
  return (
    <div className="space-y-1">
      <ConfirmDialog
        title={t('title')}
        description={t('about')}
        action={t('action')}
        variant="default"
        onConfirm={() => mutateAsync()}
      >
        <Button variant="outline">{t('title')}</Button>
      </ConfirmDialog>
      {data && <p role="status">{t('done', { count: data.shared })}</p>}
      {data?.skipped.map(({ name, causeDetail }) => (
        <p key={name} className="text-muted-foreground">
          {t('skipped', { name, cause: inWords(causeDetail) })}
        </p>
      ))}
    </div>
  );
}

/** The decisions that ask for some text first. */
const FORMS = {
  edit: { decision: 'approve', field: 'content', required: true, maxLength: undefined },
  reject: { decision: 'reject', field: 'note', required: true, maxLength: 2000 },
  revert: { decision: 'revert', field: 'note', required: false, maxLength: 2000 },
} as const;

type FormProps = {
  name: keyof typeof FORMS;
  start: string;
  busy: boolean;
  onSend(body: object): void;
  onClose(): void;
};

function DecisionForm({ name, start, busy, onSend, onClose }: FormProps) {
  const t = useTranslations();
  const { decision, field, ...limits } = FORMS[name];
  const [text, setText] = useState(start);
  const mayClose = useUnsaved(text !== start);
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!busy) onSend({ decision, [field]: text });
  }
  function onKeyDown(event: KeyboardEvent<HTMLFormElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape' && mayClose()) onClose();
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
  }
  return (
    <form onSubmit={submit} onKeyDown={onKeyDown} className="space-y-2">
      <TextAreaField
        label={t(`review.forms.${name}.label`)}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="max-h-[60dvh] min-h-16"
        autoFocus
        {...limits}
      />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" disabled={busy}>
          {t(`review.forms.${name}.action`)}
        </Button>
        <Button variant="outline" onClick={onClose}>
          {t('ui.cancel')}
        </Button>
        <span className="pointer-coarse:hidden text-muted-foreground text-xs">{t('review.forms.keys')}</span>
      </div>
    </form>
  );
}

export function Decision({ proposal }: { proposal: Proposal }) {
  const { id, status, content, obstacle, mayEdit } = proposal;
  const t = useTranslations('review');
  const client = useQueryClient();
  const [form, setForm] = useState<keyof typeof FORMS>();
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (json: object) => api(`${PROPOSALS}/${id}`, { json }),
    onSuccess: () => setForm(undefined),
    onSettled: () => client.invalidateQueries({ queryKey: [PROPOSALS] }),
  });
  function show(name?: keyof typeof FORMS) {
    reset();
    setForm(name);
  }
  const blocked = isPending || obstacle !== null;
  return (
    <div className="space-y-2">
      {form && (
        <DecisionForm
          name={form}
          start={form === 'edit' ? content : ''}
          busy={isPending}
          onSend={mutate}
          onClose={() => show()}
        />
      )}
      {!form && status === 'pending' && (
        <div className="flex flex-wrap gap-2">
          <KeyButton letter="a" disabled={blocked} onClick={() => mutate({ decision: 'approve' })}>
            {t('approve')}
          </KeyButton>
          {mayEdit && (
            <KeyButton letter="e" variant="outline" disabled={blocked} onClick={() => show('edit')}>
              {t('edit')}
            </KeyButton>
          )}
          <KeyButton letter="r" variant="outline" disabled={isPending} onClick={() => show('reject')}>
            {t('forms.reject.action')}
          </KeyButton>
        </div>
      )}
      {!form && status === 'approved' && (
        <KeyButton letter="u" variant="outline" disabled={blocked} onClick={() => show('revert')}>
          {t('forms.revert.action')}
        </KeyButton>
      )}
      {!form && status === 'approved' && <Share proposal={proposal} />}
      {error && <ErrorState error={error} />}
    </div>
  );
}
