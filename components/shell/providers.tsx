'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type Locale, type Messages, NextIntlClientProvider } from 'next-intl';
import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { ApiError } from '@/components/api';
import { ignoreRepeatedPresses } from '@/components/once';
import { ServerWords } from '@/components/server-words';
import { TooltipProvider } from '@/components/ui/tooltip';
import { guardUnsaved, useMayLeave } from '@/components/unsaved';
import type { Catalogue } from '@/i18n/problem';

const isRefusal = (error: Error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

const createQueryClient = () =>
  new QueryClient({
    // The server is usually on this computer, and so within reach when the browser says that it is offline.
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !isRefusal(error) },
      mutations: { networkMode: 'always' },
    },
  });

const neverChanges = () => () => {};
const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The guards that every form has: against a double click, and against leaving with unsaved edits. */
function FormGuards() {
  const mayLeave = useEffectEvent(useMayLeave());
  useEffect(() => {
    const mounted = new AbortController();
    ignoreRepeatedPresses(mounted.signal);
    guardUnsaved(() => mayLeave(), mounted.signal);
    return () => mounted.abort();
  }, []);
  return null;
}

type Props = { locale: Locale; messages: Partial<Messages>; errors: Catalogue; children: ReactNode };

export function Providers({ locale, messages, errors, children }: Props) {
  const [queryClient] = useState(createQueryClient);
  const timeZone = useSyncExternalStore(neverChanges, browserZone, () => 'UTC');
  return (
    <NextIntlClientProvider locale={locale} messages={messages} timeZone={timeZone}>
      <FormGuards />
      <QueryClientProvider client={queryClient}>
        <TooltipProvider delayDuration={400}>
          <ServerWords value={errors}>{children}</ServerWords>
        </TooltipProvider>
      </QueryClientProvider>
    </NextIntlClientProvider>
  );
}
