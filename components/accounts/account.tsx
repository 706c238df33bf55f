'use client';

import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';

import { ME, TOKENS, useChangeOf, useDollars, useMe, useSpent } from './queries';
import { Tokens } from './tokens';

function Password() {
  const t = useTranslations('accounts.password');
  const change = useChangeOf(TOKENS, (form: FormData) =>
    api(`${ME}/password`, { method: 'PUT', json: Object.fromEntries(form) }),
  );
  return (
    <form action={change.mutate} className="max-w-sm space-y-3">
      <h2 className="font-medium">{t('title')}</h2>
      <p className="text-muted-foreground text-xs">{t('about')}</p>
      <TextField label={t('current')} name="current" type="password" autoComplete="current-password" required />
      <TextField label={t('new')} name="password" type="password" autoComplete="new-password" required minLength={12} />
      {change.error && <ErrorState error={change.error} />}
      {change.isSuccess && <p role="status">{t('changed')}</p>}
      <Button type="submit" variant="outline" disabled={change.isPending}>
        {t('change')}
      </Button>
    </form>
  );
}

export function Account() {
  const t = useTranslations('accounts');
  const dollars = useDollars();
  const spentBy = useSpent();
  const { data: me, error, refetch } = useMe();
  if (!me)
    return (
      <div className="p-6">
        {error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-40" />}
      </div>
    );
  const isOwner = me.id === 'owner';
  const limit = me.dailyCost ?? me.defaults[me.role].dailyCost;
  return (
    <>
      <PageHeader
        title={isOwner ? t('owner') : me.name}
        description={isOwner ? t('ownerAbout') : `${me.email} · ${t(`roles.${me.role}`)}`}
      />
      <p>
        {spentBy(me)}{' '}
        {limit !== null &&
          t(me.tokensToday ? 'limitBoth' : 'limit', { limit: dollars(limit), tokens: limit * me.tokensADollar })}{' '}
        {me.role === 'member' && t('seen')}
      </p>
      <Tokens />
      {!isOwner && <Password />}
    </>
  );
}
