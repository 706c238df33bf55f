'use client';

import { type Messages, NextIntlClientProvider, useLocale, useMessages, useTimeZone } from 'next-intl';
import { renderQueryString } from 'nuqs/adapters/custom';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { type ReactNode, startTransition, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';

type Address = { pathname: string; search: URLSearchParams };

/**
 * Next renders each change of the address in a transition, and writes that address again as it commits. If a newer one
 * was written meanwhile, the address goes back, and the next change builds on the old one. So the newest is put back in
 * that same commit.
 */
function UrlState({ children }: { children: ReactNode }) {
  const newest = useRef<Address>(undefined);
  const [committed, setCommitted] = useState<Address>();

  const noteChange = useCallback((search: URLSearchParams) => {
    const address = { pathname: location.pathname, search };
    newest.current = address;
    startTransition(() => setCommitted(address));
    return search;
  }, []);

  useLayoutEffect(() => {
    const address = newest.current;
    if (address === committed || address?.pathname !== location.pathname) return;
    // Given its own state, Next takes the call for its own and starts no transition.
    history.replaceState(history.state, '', location.pathname + renderQueryString(address.search) + location.hash);
  }, [committed]);

  return <NuqsAdapter processUrlSearchParams={noteChange}>{children}</NuqsAdapter>;
}

/** What the chat does without: the other screens' words, and state that is kept in the address. */
export function ScreenProviders({ messages, children }: { messages: Partial<Messages>; children: ReactNode }) {
  const known = useMessages();
  const all = useMemo(() => ({ ...known, ...messages }), [known, messages]);
  return (
    <NextIntlClientProvider locale={useLocale()} timeZone={useTimeZone()} messages={all}>
      <UrlState>{children}</UrlState>
    </NextIntlClientProvider>
  );
}
