'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import type { ListedApp } from '@/lib/channels/chat-apps/chat-apps';
import type { Page } from '@/lib/paging';
import { APPS, AppRow } from './app-row';
import { Pairings } from './pairings';

export function ChatApps() {
  const t = useTranslations('chatApps');
  const apps = useQuery({ queryKey: [APPS], queryFn: () => api<Page<ListedApp>>(APPS), refetchInterval: 10_000 });
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      {apps.error && <ErrorState error={apps.error} onRetry={apps.refetch} />}
      {apps.isPending && <Skeleton className="h-40" />}
      {apps.data && (
        <>
          <Pairings apps={apps.data.items.filter(({ botName }) => botName !== null)} />
          <TitledSection title={t('bots')}>
            <ul className="divide-y">
              {apps.data.items.map((app) => (
                <AppRow key={app.name} app={app} />
              ))}
            </ul>
          </TitledSection>
        </>
      )}
    </>
  );
}
