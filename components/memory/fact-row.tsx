import { History } from 'lucide-react';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useApi } from '@/components/queries';
import { FromReview } from '@/components/review/from-review';
import { Badge } from '@/components/ui/badge';
import { TitledDialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { QueryStatus } from '@/components/ui/query-status';
import type { Page } from '@/lib/base/paging';
import { type Fact, MEMORIES } from './memory-api';

function Lineage({ id }: { id: number }) {
  const query = useApi<Page<Fact>>(`${MEMORIES}/${id}/history`, { queryKey: [MEMORIES, id] });
  if (query.error || !query.data) return <QueryStatus query={query} skeleton="h-16" />;
  return (
    <ol className="divide-y rounded-lg border">
      {query.data.items.map((fact) => (
        <FactRow key={fact.id} fact={fact} />
      ))}
    </ol>
  );
}

export function FactHistory({ id }: { id: number }) {
  const t = useTranslations('memory');
  const trigger = (
    <IconButton label={t('history')}>
      <History />
    </IconButton>
  );
  return (
    <TitledDialog trigger={trigger} title={t('history')} description={t('historyHint')} className="max-w-xl">
      <Lineage id={id} />
    </TitledDialog>
  );
}

type Deed = { what: Fact['archivedAs'] | 'saved'; by: Fact['archivedBy']; at: string | null; runId: string | null };

function Origin({ what, by, at, runId }: Deed) {
  const t = useTranslations('memory');
  const format = useFormatter();
  if (!what || !by || !at) return null;
  return (
    <p className="text-muted-foreground text-xs">
      {t(`deeds.${what}`, { by })} · {format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'short' })}
      {by === 'agent' && ' · '}
      {by === 'agent' && !runId && t('chatDeleted')}
      {runId && (
        <Link
          href={`/traces/${runId}`}
          prefetch={false}
          className="whitespace-nowrap text-primary underline underline-offset-2"
        >
          {t('trace')}
        </Link>
      )}
    </p>
  );
}

/** A fact, who saved and who archived it, and its actions. */
export function FactRow({ fact, children }: { fact: Fact; children?: ReactNode }) {
  const t = useTranslations('memory');
  return (
    <li className="flex items-start gap-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="wrap-anywhere">
          {fact.text} {fact.by === 'review' && <FromReview made={fact.id} />}{' '}
          {fact.privateTo && <Badge>{t('privateTo', { provider: fact.privateTo })}</Badge>}
        </p>
        <Origin what="saved" by={fact.by} at={fact.createdAt} runId={fact.runId} />
        <Origin what={fact.archivedAs} by={fact.archivedBy} at={fact.archivedAt} runId={fact.archivedRunId} />
      </div>
      <div className="flex">{children}</div>
    </li>
  );
}
