import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { api, type Json } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import type { ListedToken } from '@/lib/access/tokens';
import type { Page } from '@/lib/paging';
import { TOKENS, useChangeOf } from './queries';
import { ShownOnce } from './shown-once';

export function Tokens() {
  const t = useTranslations('accounts.tokens');
  const format = useFormatter();
  const tokens = useQuery({ queryKey: [TOKENS], queryFn: () => api<Page<Json<ListedToken>>>(TOKENS) });
  const add = useChangeOf(TOKENS, (form: FormData) =>
    api<{ id: string; token: string }>(TOKENS, { json: Object.fromEntries(form) }),
  );
  const revoke = useChangeOf(TOKENS, (id: string) => api(`${TOKENS}/${id}`, { method: 'DELETE' }));
  return (
    <TitledSection title={t('title')} description={t('about')}>
      <form action={add.mutate} className="grid grid-cols-[1fr_auto] items-end gap-2">
        <TextField label={t('name')} name="name" required maxLength={100} placeholder={t('example')} />
        <Button type="submit" disabled={add.isPending}>
          {t('add')}
        </Button>
      </form>
      {add.error && <ErrorState error={add.error} />}
      {add.data && add.data.id !== revoke.variables && <ShownOnce label={t('once')} text={add.data.token} />}
      {tokens.error && <ErrorState error={tokens.error} onRetry={tokens.refetch} />}
      {tokens.isPending && <Skeleton className="h-12" />}
      <ul className="divide-y">
        {tokens.data?.items.map(({ id, name, ending, usedAt }) => (
          <li key={id} className="flex items-center justify-between gap-2 py-2">
            <div className="min-w-0">
              <p className="truncate">{name}</p>
              <p className="text-muted-foreground text-xs">
                <code>fb_…{ending}</code> ·{' '}
                {usedAt ? t('used', { date: format.dateTime(new Date(usedAt), { dateStyle: 'medium' }) }) : t('unused')}
              </p>
            </div>
            <ConfirmDialog
              title={t('revokeTitle', { name })}
              description={t('revokeAbout')}
              action={t('revoke')}
              onConfirm={() => revoke.mutateAsync(id)}
            >
              <Button variant="outline">{t('revoke')}</Button>
            </ConfirmDialog>
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}
