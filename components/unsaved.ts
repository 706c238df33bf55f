// The one guard of unsaved edits. An editor calls `useUnsaved`; a dialog's fields are watched by `DialogContent`.
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useCallback, useEffect } from 'react';

/** Each editor with unsaved changes, as the history entry that it stands on. */
const editors = new Set<{ href: string; state: unknown }>();

const pageOf = ({ pathname, search }: { pathname: string; search: string }) => pathname + search;

export const hasUnsaved = () => editors.size > 0;

/** For when the edits must go without a question, as when their author is no longer signed in. */
export const discardUnsaved = () => editors.clear();

/** While `isEdited`, leaving the page asks first. Gives the same question, for the editor's own ways to close. */
export function useUnsaved(isEdited: boolean): () => boolean {
  const t = useTranslations('ui');
  useEffect(() => {
    if (!isEdited) return;
    const entry = { href: location.href, state: history.state };
    editors.add(entry);
    return () => void editors.delete(entry);
  });
  return () => !isEdited || confirm(t('discardEdits'));
}

/** The browser's own dialog, because a click or a step back cannot wait for one of ours. */
export function useMayLeave(): () => boolean {
  const t = useTranslations('ui');
  return useCallback(() => !hasUnsaved() || confirm(t('discardEdits')), [t]);
}

/** `router.push` for what acts as a link, such as a shortcut. */
export function useNavigate(): (href: string) => void {
  const router = useRouter();
  const mayLeave = useMayLeave();
  return useCallback((href) => mayLeave() && router.push(href), [router, mayLeave]);
}

/** A link to another site unloads the page, and is asked about then. One with `data-saves` saves the edits itself. */
function leavesByLink({ target, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean {
  const link = target instanceof Element && target.closest('a[href]:not([download], [target=_blank], [data-saves])');
  if (!(link instanceof HTMLAnchorElement) || ctrlKey || metaKey || shiftKey || altKey) return false;
  return link.origin === location.origin && pageOf(link) !== pageOf(location);
}

/** Asks before a link, Back, Forward, a reload or closing the tab. It must listen before Next's router does. */
export function guardUnsaved(mayLeave: () => boolean, signal: AbortSignal): void {
  const first = { capture: true, signal };
  function onClick(event: MouseEvent) {
    if (!leavesByLink(event) || mayLeave()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  function onPopState(event: PopStateEvent) {
    const [entry] = editors;
    if (!entry || pageOf(new URL(entry.href)) === pageOf(location) || mayLeave()) return;
    // The address has already changed. The router does not hear of it, and the entry is put back.
    event.stopImmediatePropagation();
    history.pushState(entry.state, '', entry.href);
  }
  addEventListener('click', onClick, first);
  addEventListener('popstate', onPopState, first);
  addEventListener('beforeunload', (event) => hasUnsaved() && event.preventDefault(), first);
}
