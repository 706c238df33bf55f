export type Area = 'localStorage' | 'sessionStorage';

/** In each area, the id of the user who is signed in. */
const USER = 'finbayes-user';

const listeners = new Set<() => void>();
// The storage is a copy of this: a browser may refuse it, or be out of room, and typing must still work.
const values = new Map<string, string>();
let user = '';

function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Preferences outlast a sign-out, so each user has their own. The owner's keep the names that they had in 0.1.0. */
const nameOf = (area: Area, key: string) => (area === 'localStorage' && user !== 'owner' ? `${key} ${user}` : key);

export function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const read = (area: Area, key: string): string =>
  values.get(key) ?? attempt(() => window[area].getItem(nameOf(area, key))) ?? '';

/** `sessionStorage` is for what a person wrote, and is erased when they leave. `localStorage` is for preferences. */
export function store(area: Area, key: string, text: string): void {
  values.set(key, text);
  for (const listener of listeners) listener();
  attempt(() => (text ? window[area].setItem(nameOf(area, key), text) : window[area].removeItem(nameOf(area, key))));
}

export function clearTab(): void {
  values.clear();
  attempt(() => window.sessionStorage.clear());
}

/** Erases what another user left in this tab, and tells the other tabs who is here now. An empty id is nobody. */
export function setStorageUser(id: string): void {
  user = id;
  if (attempt(() => window.sessionStorage.getItem(USER)) !== id) clearTab();
  attempt(() => window.sessionStorage.setItem(USER, id));
  attempt(() => window.localStorage.setItem(USER, id));
}

/** Whether this page's user has since signed out, or another signed in, on any page of this browser. */
export const hasUserChanged = (id: string): boolean => (attempt(() => window.localStorage.getItem(USER)) ?? id) !== id;
