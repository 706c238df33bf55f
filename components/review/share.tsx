import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { USERS, useChangeOf } from '@/components/accounts/queries';
import { api } from '@/components/api';
import { useServerWords } from '@/components/server-words';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { Page } from '@/lib/paging';
import type { Sharing } from '@/lib/review/decide';
import { PROPOSALS, type Proposal } from './review-api';

export function Share({ proposal: { id, kind, sharedFrom } }: { proposal: Proposal }) {
  const t = useTranslations('review.share');
  const inWords = useServerWords();
  const team = useQuery({ queryKey: [USERS], queryFn: () => api<Page<unknown>>(USERS) }).data?.items ?? [];
  const { mutateAsync, data } = useChangeOf(PROPOSALS, () =>
    api<Sharing>(`${PROPOSALS}/${id}/share`, { method: 'POST' }),
  );
  if (sharedFrom) return <p className="text-muted-foreground">{t('copy')}</p>;
  if (team.length < 2 || (kind !== 'memory' && kind !== 'skill')) return null;
  return (
    <div className="space-y-1">
      <ConfirmDialog
        title={t('title')}
        description={t('about')}
        action={t('action')}
        variant="default"
        onConfirm={() => mutateAsync(undefined)}
      >
        <Button variant="outline">{t('title')}</Button>
      </ConfirmDialog>
      {data && <p role="status">{t('done', { count: data.shared })}</p>}
      {data?.skipped.map(({ name, causeDetail }) => (
        <p key={name} className="text-muted-foreground">
          {t('skipped', { name, cause: inWords(causeDetail) })}
        </p>
      ))}
    </div>
  );
}
