'use client';

import { ArrowUp, Square } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { CommandMenu, useCommandMenu } from './command-menu';
import { isComposing, isSend } from './keys';
import { ModelPicker } from './model-picker';
import { useSend } from './use-send';
import { useStop } from './use-stop';
import { useStored } from './use-stored';

type Props = {
  sessionId?: string;
  /** The run in progress. */
  runId?: string;
  onSent?: () => void;
};

export function Composer({ sessionId, runId, onSent }: Props) {
  const t = useTranslations('chat');
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useStored('sessionStorage', `finbayes-draft-${sessionId ?? 'new'}`);
  const { send, sending, error, reset } = useSend({ sessionId });
  const stop = useStop();
  const menu = useCommandMenu(draft, setDraft);

  useEffect(() => {
    // On a phone this would raise the keyboard over the answer.
    if (!matchMedia('(pointer: coarse)').matches) field.current?.focus({ preventScroll: true });
  }, []);

  // The draft stays until the server has stored it, and what was typed meanwhile stays after that.
  function submit() {
    send(draft, () => {
      setDraft((current) => (current.startsWith(draft) ? current.slice(draft.length) : current));
      onSent?.();
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (menu.takeKey(event)) return event.preventDefault();
    if (event.key === 'Escape' && runId) stop.mutate(runId);
    if (!isSend(event)) return;
    event.preventDefault();
    submit();
  }

  const failure = error ?? (stop.variables === runId ? stop.error : null);
  return (
    <div className="space-y-2">
      {failure && <ErrorState error={failure} />}
      <div className="relative rounded-xl border border-input bg-card shadow-xs transition-colors has-[textarea:focus]:border-primary">
        <CommandMenu {...menu} />
        <textarea
          ref={field}
          rows={2}
          value={draft}
          aria-label={t('message')}
          placeholder={t(runId ? 'placeholderBusy' : 'placeholder')}
          onChange={(event) => {
            setDraft(event.target.value);
            if (error) reset();
          }}
          onKeyDown={onKeyDown}
          className="field-sizing-content block max-h-[40dvh] min-h-12 w-full resize-none px-3.5 pt-3 text-base outline-none placeholder:text-muted-foreground md:text-[15px]"
          {...menu.fieldProps}
        />
        <div className="flex items-center gap-1.5 p-2 pt-1">
          <ModelPicker />
          <span className="flex-1" />
          {runId && (
            <IconButton label={t('stop')} variant="outline" size="icon" onClick={() => stop.mutate(runId)}>
              <Square className="size-3 fill-current" />
            </IconButton>
          )}
          <IconButton
            label={t('send')}
            variant="default"
            size="icon"
            disabled={sending || !draft.trim()}
            onClick={submit}
          >
            <ArrowUp />
          </IconButton>
        </div>
      </div>
    </div>
  );
}
