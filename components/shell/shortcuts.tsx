'use client';

import { Search } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useTranslations } from 'next-intl';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { IconButton } from '@/components/ui/icon-button';
import { isPlainKey } from '@/components/ui/plain-key';
import { useNavigate } from '@/components/unsaved';
import { SCREENS } from './screens';

const Palette = dynamic(async () => (await import('./palette')).Palette, { loading: () => null });
const ShortcutList = dynamic(async () => (await import('./shortcut-list')).ShortcutList, { loading: () => null });

const OpenPalette = createContext(() => {});

export function PaletteButton() {
  const t = useTranslations('shell.palette');
  return (
    <IconButton label={t('open')} size="icon" aria-keyshortcuts="Control+K Meta+K" onClick={use(OpenPalette)}>
      <Search />
    </IconButton>
  );
}

/** The keys that work on every screen, and the two dialogs that they open. */
export function Shortcuts({ children }: { children: ReactNode }) {
  const navigate = useNavigate();
  const [shown, show] = useState<'palette' | 'list'>();
  const [typed, setTyped] = useState('');
  const close = () => show(undefined);
  if (typed && shown !== 'palette') setTyped('');

  useEffect(() => {
    let afterG = false;
    function onKeyDown(event: KeyboardEvent) {
      // Autofill sends this event with no key.
      const key = event.key?.toLowerCase();
      const [withCommand, plain, going] = [event.ctrlKey || event.metaKey, isPlainKey(event) && !event.repeat, afterG];
      const inDialog = event.target instanceof Element && event.target.closest('[role=dialog]');
      // What is typed while the palette's code loads is meant for it.
      if (shown === 'palette' && !inDialog && !withCommand) {
        if (key === 'escape') show(undefined);
        else if (key === 'backspace') setTyped((before) => before.slice(0, -1));
        else if (key?.length === 1) setTyped((before) => before + event.key);
        event.stopPropagation();
        return event.preventDefault();
      }
      const target = plain && going && SCREENS.find((screen) => screen.key === key);
      afterG = plain && !going && key === 'g';
      if (target) navigate(target.href);
      else if (withCommand && key === 'k') show((now) => (now === 'palette' ? undefined : 'palette'));
      else if (withCommand && event.shiftKey && key === 'o') navigate('/');
      else if (plain && key === '?') show('list');
      // A mistyped second key must not press the page's own button, such as A for Approve.
      else if (!(plain && going && key.length === 1)) return;
      event.preventDefault();
    }
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [navigate, shown]);

  return (
    <OpenPalette value={() => show('palette')}>
      {children}
      {shown === 'palette' && <Palette {...{ typed, setTyped }} onClose={close} onShortcuts={() => show('list')} />}
      {shown === 'list' && <ShortcutList onClose={close} />}
    </OpenPalette>
  );
}
