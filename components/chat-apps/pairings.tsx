import { useMutation } from '@tanstack/react-query';
import Link from 'next/link';
import { useFormatter, useLocale, useNow, useTranslations } from 'next-intl';
import { useEffect } from 'react';
import { ShownOnce } from '@/components/accounts/shown-once';
import { api, type Json } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { useServerWords } from '@/components/server-words';
import { useUser } from '@/components/shell/user';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { QueryStatus } from '@/components/ui/query-status';
import { TitledSection } from '@/components/ui/titled-section';
import type { Page } from '@/lib/base/paging';
import type { ListedApp } from '@/lib/chat-apps/chat-apps';
import type { IssuedCode, ListedPairing } from '@/lib/chat-apps/pairings';

const PAIRINGS = '/api/v1/pairings';

const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

function Code({ code, expiresAt, links }: Json<IssuedCode>) {
  const t = useTranslations('chatApps');
  const time = useFormatter().dateTime(new Date(expiresAt), { timeStyle: 'short', timeZone: timeZone() });
  if (useNow({ updateInterval: 5000 }) > new Date(expiresAt)) return <p role="status">{t('expired')}</p>;
  return (
    <>
      <ShownOnce label={t('code', { time })} text={code} />
      {links.map(({ title, url }) => (
        <Button key={url} variant="outline" asChild>
          <a href={url} target="_blank" rel="noreferrer">
            {t('openIn', { title })}
          </a>
        </Button>
      ))}
    </>
  );
}

function Row({ id, name, sessionId, errorDetail, createdAt }: Json<ListedPairing>) {
  const error = useServerWords()(errorDetail);
  const t = useTranslations('chatApps');
  const date = useFormatter().dateTime(new Date(createdAt), { dateStyle: 'medium' });
  const unpair = useChangeOf(PAIRINGS, () => api(`${PAIRINGS}/${id}`, { method: 'DELETE' }));
  return (
    <li className="flex items-center justify-between gap-2 py-2">
      <div className="min-w-0">
        <p className="truncate">{name}</p>
        <p className="flex flex-wrap gap-x-3 text-muted-foreground text-xs">
          {t('since', { date })}
          {sessionId && (
            <Link href={`/chat/${sessionId}`} className="underline">
              {t('conversation')}
            </Link>
          )}
        </p>
        {error && <p className="wrap-anywhere text-destructive text-xs">{t('sendFailed', { error })}</p>}
      </div>
      <ConfirmDialog
        title={t('unpairTitle', { name })}
        description={t('unpairAbout')}
        action={t('unpair')}
        onConfirm={() => unpair.mutateAsync()}
      >
        <Button variant="outline">{t('unpair')}</Button>
      </ConfirmDialog>
    </li>
  );
}

/** `apps` are those that are set up. */
export function Pairings({ apps }: { apps: ListedApp[] }) {
  const t = useTranslations('chatApps');
  const [locale, { role }] = [useLocale(), useUser()];
  const issue = useMutation({
    mutationFn: () => api<Json<IssuedCode>>(`${PAIRINGS}/code`, { json: { locale, timeZone: timeZone() } }),
  });
  const query = useApi<Page<Json<ListedPairing>>>(PAIRINGS, {
    queryKey: [PAIRINGS, apps.map(({ botName }) => botName)],
    refetchInterval: issue.data ? 2000 : 10_000,
  });
  const isUsed = query.data?.items.some(({ createdAt }) => issue.data && createdAt >= issue.data.createdAt);
  useEffect(() => {
    if (isUsed) issue.reset();
  }, [isUsed, issue.reset]);
  const button = (
    <Button onClick={() => issue.mutate()} disabled={issue.isPending}>
      {t('pair')}
    </Button>
  );
  return (
    <TitledSection title={t('yours')} aside={apps.length > 0 && button}>
      {issue.error && <ErrorState error={issue.error} />}
      {issue.data && <Code {...issue.data} />}
      <QueryStatus query={query} skeleton="h-12" />
      {query.data?.items.length === 0 && !issue.data && (
        <p className="text-muted-foreground">{apps.length ? t('none') : t(`noApp.${role}`)}</p>
      )}
      <ul className="divide-y">
        {query.data?.items.map((pairing) => (
          <Row key={pairing.id} {...pairing} />
        ))}
      </ul>
    </TitledSection>
  );
}
