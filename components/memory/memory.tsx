'use client';

import { Archive as ArchiveIcon, ArchiveRestore, Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { api } from '@/components/api';
import { useChangeOf, usePages } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { DeleteButton } from '@/components/ui/delete-button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Screen } from '@/components/ui/screen';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { FactHistory, FactRow } from './fact-row';
import { Facts } from './facts';
import { type Fact, MEMORIES, type Outcome } from './memory-api';

const ARCHIVE = `${MEMORIES}/archive`;

function ArchivedFact({ fact, onRestore }: { fact: Fact; onRestore: () => void }) {
  const t = useTranslations('memory.archive');
  const erase = useChangeOf(MEMORIES, () => api(`${ARCHIVE}/${fact.id}`, { method: 'DELETE' }));
  return (
    <FactRow fact={fact}>
      <FactHistory id={fact.id} />
      <IconButton label={t('restore')} onClick={onRestore}>
        <ArchiveRestore />
      </IconButton>
      <DeleteButton
        label={t('erase')}
        title={t('eraseTitle')}
        description={t('eraseHint', { text: fact.text })}
        action={t('erase')}
        onConfirm={erase.mutateAsync}
      />
    </FactRow>
  );
}

function Archive() {
  const t = useTranslations('memory.archive');
  const { list, items: facts } = usePages<Fact>(ARCHIVE, { queryKey: [MEMORIES, ARCHIVE] });
  const restore = useChangeOf(MEMORIES, (id: number) => api<Outcome>(`${ARCHIVE}/${id}/restore`, { method: 'POST' }));
  if (list.error || !facts) return <QueryStatus query={list} skeleton="h-24" />;
  if (!facts.length) return <EmptyState icon={ArchiveIcon} title={t('empty')} description={t('hint')} />;
  return (
    <>
      <p className="text-muted-foreground">{t('hint')}</p>
      {restore.error && <ErrorState error={restore.error} />}
      {restore.data?.status === 'already_known' && <p role="status">{t('alreadyKnown')}</p>}
      <ul className="divide-y rounded-lg border bg-card">
        {facts.map((fact) => (
          <ArchivedFact key={fact.id} fact={fact} onRestore={() => restore.mutate(fact.id)} />
        ))}
      </ul>
      <ShowMore query={list} />
    </>
  );
}

const VIEW = parseAsStringLiteral(['facts', 'archive']).withDefault('facts');

export function Memory() {
  const t = useTranslations('memory');
  const [view, setView] = useQueryState('view', VIEW);
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('description')}>
        <Button variant="outline" asChild>
          <a href={`${MEMORIES}/export`} download>
            <Download />
            {t('export')}
          </a>
        </Button>
      </PageHeader>
      <Tabs value={view} onValueChange={(chosen) => setView(VIEW.parse(chosen))}>
        <TabsList>
          <TabsTrigger value="facts">{t('facts')}</TabsTrigger>
          <TabsTrigger value="archive">{t('archive.title')}</TabsTrigger>
        </TabsList>
        <TabsContent value="facts" className="space-y-4">
          <Facts />
        </TabsContent>
        <TabsContent value="archive" className="space-y-3">
          <Archive />
        </TabsContent>
      </Tabs>
    </Screen>
  );
}
