import { useSyncExternalStore } from 'react';
import { type Area, read, store, subscribe } from '@/components/storage';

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
