'use client';

import { Pencil } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type KeyboardEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Textarea } from '@/components/ui/input';
import { useUnsaved } from '@/components/unsaved';
import type { Turn } from '@/lib/sessions/outline';
import { isComposing, isSend } from './keys';
import { isOpen, wholeMessage } from './queries';
import { useSend } from './use-send';

function Editor({ turn, onClose }: { turn: Turn; onClose: () => void }) {
  const t = useTranslations();
  const [text, setText] = useState(wholeMessage(turn));
  const { send, sending, error } = useSend({ replaces: turn.id });
  const mayClose = useUnsaved(text !== wholeMessage(turn));
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape' && !isComposing(event) && mayClose()) onClose();
    if (!isSend(event)) return;
    event.preventDefault();
    send(text);
  }
  return (
    <div className="space-y-2">
      <Textarea
        autoFocus
        aria-label={t('chat.edit')}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        className="block max-h-[50dvh] resize-none rounded-xl px-3.5"
      />
      {error && <ErrorState error={error} />}
      <div className="flex items-center gap-2">
        <p className="flex-1 text-muted-foreground text-xs">{t('chat.editNote')}</p>
        <Button variant="outline" size="sm" onClick={onClose}>
          {t('ui.cancel')}
        </Button>
        <Button size="sm" disabled={sending || !text.trim()} onClick={() => send(text)}>
          {t('chat.resend')}
        </Button>
      </div>
    </div>
  );
}

export function Bubble({ text }: { text: string }) {
  return (
    <p className="wrap-anywhere max-w-[80%] whitespace-pre-wrap rounded-xl bg-muted px-3.5 py-2 text-[15px]">{text}</p>
  );
}

export function Question({ turn }: { turn: Turn }) {
  const t = useTranslations('chat');
  const [editing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  function close() {
    flushSync(() => setEditing(false));
    editButton.current?.focus();
  }
  if (editing) return <Editor turn={turn} onClose={close} />;
  return (
    <div className="group flex flex-row-reverse items-start gap-1">
      <Bubble text={turn.message} />
      <div className="flex pt-1 print:hidden pointer-fine:opacity-0 focus-within:opacity-100 group-hover:opacity-100">
        <CopyButton text={turn.message} label={t('copyMessage')} />
        {!isOpen(turn) && (
          <IconButton ref={editButton} label={t('edit')} onClick={() => setEditing(true)}>
            <Pencil />
          </IconButton>
        )}
      </div>
    </div>
  );
}
