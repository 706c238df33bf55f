'use client';

import { CheckCheck, Mail } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { usePages } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ListEnd } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { ResultRow } from './result-row';
import { INBOX, type Result, useChange, useUnread } from './triggers-api';

export function Inbox() {
  const t = useTranslations('triggers.inbox');
  const { list, items } = usePages<Result>(INBOX, { pollMs: () => 5000, gcTime: 0 });
  const read = useChange();
  const hasUnread = Boolean(useUnread()?.unread) || items?.some(({ readAt }) => !readAt);
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('about')}>
        <Button variant="outline" disabled={!hasUnread} onClick={() => read.mutate({ path: `${INBOX}/read` })}>
          <CheckCheck />
          {t('readAll')}
        </Button>
      </PageHeader>
      {read.error && <ErrorState error={read.error} />}
      {items?.length === 0 && (
        <EmptyState icon={Mail} title={t('none')} description={t('noneHint')}>
          <Button asChild variant="outline">
            <Link href="/triggers">{t('setUp')}</Link>
          </Button>
        </EmptyState>
      )}
      <ul aria-label={t('title')} className="divide-y overflow-hidden rounded-lg border bg-card empty:hidden">
        {items?.map((result) => (
          <ResultRow key={result.id} result={result} />
        ))}
      </ul>
      <ListEnd query={list} />
    </Screen>
  );
}
