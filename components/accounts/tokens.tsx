import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { useState } from 'react';
import { api, type Json } from '@/components/api';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import type { ListedToken } from '@/lib/access/tokens';
import type { Page } from '@/lib/paging';
import { TOKENS, useChangeOf } from './queries';
import { ShownOnce } from './shown-once';

const DAY_MS = 86_400_000;
const LIFETIMES = [7, 30, 90, 365];

export function Tokens() {
  const t = useTranslations('accounts.tokens');
  const format = useFormatter();
  const day = (time: string) => format.dateTime(new Date(time), { dateStyle: 'medium' });
  const [scope, setScope] = useState<ListedToken['scope']>('write');
  const [lifetime, setLifetime] = useState('90');
  const scopes = { write: { name: t('scopes.write') }, read: { name: t('scopes.read') } };
  const lifetimes: Record<string, { name: string }> = {
    ...Object.fromEntries(LIFETIMES.map((days) => [days, { name: t('days', { days }) }])),
    never: { name: t('never') },
  };
  const tokens = useQuery({ queryKey: [TOKENS], queryFn: () => api<Page<Json<ListedToken>>>(TOKENS) });
  const add = useChangeOf(TOKENS, (form: FormData) => {
    const expiresAt = lifetime === 'never' ? null : new Date(Date.now() + Number(lifetime) * DAY_MS);
    return api<{ id: string; token: string }>(TOKENS, { json: { name: form.get('name'), scope, expiresAt } });
  });
  const revoke = useChangeOf(TOKENS, (id: string) => api(`${TOKENS}/${id}`, { method: 'DELETE' }));
  return (
    <TitledSection title={t('title')} description={t('about')}>
      <form action={add.mutate} className="grid items-end gap-2 sm:grid-cols-[1fr_8rem_8rem_auto]">
        <TextField label={t('name')} name="name" required maxLength={100} placeholder={t('example')} />
        <ChoiceField label={t('scope')} options={scopes} value={scope} onChange={setScope} />
        <ChoiceField label={t('lifetime')} options={lifetimes} value={lifetime} onChange={setLifetime} />
        <Button type="submit" disabled={add.isPending}>
          {t('add')}
        </Button>
      </form>
      {add.error && <ErrorState error={add.error} />}
      {add.data && add.data.id !== revoke.variables && <ShownOnce label={t('once')} text={add.data.token} />}
      {tokens.error && <ErrorState error={tokens.error} onRetry={tokens.refetch} />}
      {tokens.isPending && <Skeleton className="h-12" />}
      <ul className="divide-y">
        {tokens.data?.items.map(({ id, name, ending, scope, usedAt, expiresAt }) => (
          <li key={id} className="flex items-center justify-between gap-2 py-2">
            <div className="min-w-0">
              <p className="flex items-center gap-1.5">
                <span className="truncate">{name}</span>
                <Badge>{scopes[scope].name}</Badge>
                {expiresAt && new Date(expiresAt) < new Date() && <Badge variant="destructive">{t('expired')}</Badge>}
              </p>
              <p className="text-muted-foreground text-xs">
                <code>fb_…{ending}</code> · {usedAt ? t('used', { date: day(usedAt) }) : t('unused')} ·{' '}
                {expiresAt ? t('expires', { date: day(expiresAt) }) : t('lasting')}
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
