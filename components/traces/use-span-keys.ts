import { useEffect, useEffectEvent } from 'react';
import { isPlainKey } from '@/components/ui/plain-key';

const LETTERS: Record<string, number> = { j: 1, k: -1 };
const ARROWS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** j and k move from anywhere but a field or a menu. The arrows do unless the focus is where they mean something else. */
export function useSpanKeys(move: (rows: number) => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event;
    if (!isPlainKey(event) || !(target instanceof Element)) return;
    const rows = LETTERS[key] ?? (target.matches('body, [data-waterfall]') ? ARROWS[key] : undefined);
    if (!rows) return;
    event.preventDefault();
    move(rows);
  });
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
