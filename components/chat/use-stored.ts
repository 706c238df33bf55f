import { useSyncExternalStore } from 'react';

type Area = 'localStorage' | 'sessionStorage';

const listeners = new Set<() => void>();
// The storage is a copy of this: a browser may refuse it, or be out of room, and typing must still work.
const values = new Map<string, string>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function read(area: Area, key: string): string {
  try {
    return values.get(key) ?? window[area].getItem(key) ?? '';
  } catch {
    return '';
  }
}

export function store(area: Area, key: string, text: string): void {
  values.set(key, text);
  for (const listener of listeners) listener();
  try {
    window[area].setItem(key, text);
  } catch {}
}

/** Text that outlasts a reload. */
export function useStored(area: Area, key: string) {
  const value = useSyncExternalStore(
    subscribe,
    () => read(area, key),
    () => '',
  );
  function update(next: string | ((current: string) => string)) {
    store(area, key, typeof next === 'string' ? next : next(read(area, key)));
  }
  return [value, update] as const;
}
