'use client';

import { useTranslations } from 'next-intl';
import type { KeyboardEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import type { Asked, Call } from '@/lib/chat/calls';
import { revealed } from '@/lib/text';
import { CallFields } from './call-fields';
import { isSend } from './keys';
import { fieldsOf } from './readable';
import type { Deciding } from './use-decide';
import { useToolLabel } from './use-tool-label';

const FIELD = 'block max-h-40 min-h-8 flex-1 basis-80 resize-none py-1.25';

/** The input is shown whole, with no fold or scroll box, and the buttons come after it. */
export function ApprovalForm({ call, reason, form }: { call: Call; reason: Asked['reason']; form: Deciding }) {
  const t = useTranslations();
  const label = useToolLabel()(call.name);
  const { draft, setDraft, decide, locked } = form;
  const fields = fieldsOf(call.input);
  return (
    <>
      <p className="text-muted-foreground">{t(`traces.asks.${reason}`)}</p>
      <div className="space-y-2 rounded-md border bg-card p-3">
        <p className="wrap-anywhere font-medium">
          {label}{' '}
          {label !== call.name && <code className="font-normal text-muted-foreground text-xs">{call.name}</code>}
        </p>
        {fields.length ? (
          <CallFields fields={fields.map(([name, text]) => [revealed(name), revealed(text)])} />
        ) : (
          <p className="text-muted-foreground">{t('chat.approval.noInput')}</p>
        )}
      </div>
      <div className="flex flex-wrap items-end justify-end gap-2">
        <Textarea
          rows={1}
          aria-label={t('chat.approval.note')}
          placeholder={t('chat.approval.note')}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          className={FIELD}
        />
        <Button variant="outline" disabled={locked} onClick={() => decide({ decision: 'reject', note: draft })}>
          {t('chat.approval.refuse')}
        </Button>
        {/* The next card may take this one's place between the halves of a double click. */}
        <Button disabled={locked} onClick={({ detail }) => detail < 2 && decide({ decision: 'approve' })}>
          {t('chat.approval.approve')}
        </Button>
      </div>
    </>
  );
}

export function AnswerForm({ options = [], form }: { options?: string[]; form: Deciding }) {
  const t = useTranslations('chat.approval');
  const { draft, setDraft, decide, locked } = form;
  const answer = (note: string) => !locked && note.trim() && decide({ decision: 'approve', note });
  function onKeyDown(event: KeyboardEvent) {
    if (!isSend(event)) return;
    event.preventDefault();
    answer(draft);
  }
  return (
    <>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {[...new Set(options)].map((option) => (
          <Button
            key={option}
            variant="outline"
            disabled={locked}
            onClick={() => answer(option)}
            className="wrap-anywhere h-auto min-h-8 max-w-full whitespace-normal py-1 text-left"
          >
            {revealed(option)}
          </Button>
        ))}
      </div>
      <div className="flex flex-wrap items-end justify-end gap-2">
        <Textarea
          rows={1}
          aria-label={t('answer')}
          placeholder={t('answer')}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={onKeyDown}
          className={FIELD}
        />
        <Button variant="outline" disabled={locked} onClick={() => decide({ decision: 'reject' })}>
          {t('skip')}
        </Button>
        <Button disabled={locked || !draft.trim()} onClick={() => answer(draft)}>
          {t('sendAnswer')}
        </Button>
      </div>
    </>
  );
}
