'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type Locale, type Messages, NextIntlClientProvider } from 'next-intl';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { type ReactNode, useState, useSyncExternalStore } from 'react';
import { ApiError } from '@/components/api';
import { TooltipProvider } from '@/components/ui/tooltip';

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

export function Providers({ locale, messages, children }: { locale: Locale; messages: Messages; children: ReactNode }) {
  const [queryClient] = useState(createQueryClient);
  const timeZone = useSyncExternalStore(neverChanges, browserZone, () => 'UTC');
  return (
    <NextIntlClientProvider locale={locale} messages={messages} timeZone={timeZone}>
      <QueryClientProvider client={queryClient}>
        <NuqsAdapter>
          <TooltipProvider delayDuration={400}>{children}</TooltipProvider>
        </NuqsAdapter>
      </QueryClientProvider>
    </NextIntlClientProvider>
  );
}
