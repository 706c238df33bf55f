import { useInfiniteQuery } from '@tanstack/react-query';
import { Archive as ArchiveIcon, ArchiveRestore, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { ShowMore } from '@/components/ui/list-end';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { FactHistory } from './fact-history';
import { FactRow } from './fact-row';
import { type Fact, MEMORIES, useMemoryChange } from './memory-api';

const ARCHIVE = `${MEMORIES}/archive`;

function ArchivedFact({ fact, onRestore }: { fact: Fact; onRestore: () => void }) {
  const t = useTranslations('memory.archive');
  const erase = useMemoryChange(() => api(`${ARCHIVE}/${fact.id}`, { method: 'DELETE' }));
  return (
    <FactRow fact={fact}>
      <FactHistory id={fact.id} />
      <IconButton label={t('restore')} onClick={onRestore}>
        <ArchiveRestore />
      </IconButton>
      <ConfirmDialog
        title={t('eraseTitle')}
        description={t('eraseHint', { text: fact.text })}
        action={t('erase')}
        onConfirm={erase.mutateAsync}
      >
        <IconButton label={t('erase')}>
          <Trash2 />
        </IconButton>
      </ConfirmDialog>
    </FactRow>
  );
}

export function Archive() {
  const t = useTranslations('memory.archive');
  const pages = useInfiniteQuery({
    queryKey: [MEMORIES, ARCHIVE],
    queryFn: ({ pageParam: cursor }) => api<Page<Fact>>(ARCHIVE, { query: { cursor } }),
    getNextPageParam: (page) => page.next,
    initialPageParam: '',
  });
  const restore = useMemoryChange((id: number) => api(`${ARCHIVE}/${id}/restore`, { method: 'POST' }));
  const facts = pages.data?.pages.flatMap((page) => page.items);
  if (pages.error) return <ErrorState error={pages.error} onRetry={pages.refetch} />;
  if (!facts) return <Skeleton className="h-24" />;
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
      <ShowMore query={pages} />
    </>
  );
}
