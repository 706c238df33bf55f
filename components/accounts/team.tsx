'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { type FormEvent, useState } from 'react';
import { api } from '@/components/api';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { PersonDialog, RoleField } from './person-dialog';
import { type Person, USERS, useChangeOf, useSpent } from './queries';
import { ShownOnce } from './shown-once';

function Invite() {
  const t = useTranslations('accounts.team');
  const [role, setRole] = useState<Person['role']>('member');
  const invite = useChangeOf(USERS, (form: FormData) =>
    api<Person & { invitation: string }>(USERS, { json: { ...Object.fromEntries(form), role, token: false } }),
  );
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    invite.mutate(new FormData(form), { onSuccess: () => form.reset() });
  }
  return (
    <section className="space-y-3">
      <form onSubmit={submit} className="grid items-end gap-2 sm:grid-cols-[1fr_1fr_7rem_auto]">
        <TextField label={t('name')} name="name" required maxLength={100} />
        <TextField label={t('email')} name="email" type="email" required />
        <RoleField value={role} onChange={setRole} />
        <Button type="submit" disabled={invite.isPending}>
          {t('invite')}
        </Button>
      </form>
      {invite.error && <ErrorState error={invite.error} />}
      {invite.data && (
        <ShownOnce label={t('link', { name: invite.data.name })} text={location.origin + invite.data.invitation} />
      )}
    </section>
  );
}

export function Team() {
  const t = useTranslations('accounts');
  const spentBy = useSpent();
  const [edited, setEdited] = useState<Person>();
  const team = useQuery({ queryKey: [USERS], queryFn: () => api<Page<Person>>(USERS) });
  return (
    <>
      <PageHeader title={t('team.title')} description={t('team.about')} />
      <Invite />
      {team.error && <ErrorState error={team.error} onRetry={team.refetch} />}
      {team.isPending && <Skeleton className="h-24" />}
      <ul className="divide-y">
        {team.data?.items.map((person) => {
          const isOwner = person.id === 'owner';
          return (
            <li key={person.id} className="flex items-center justify-between gap-2 py-2">
              <div className="min-w-0 space-y-0.5">
                <p className="wrap-anywhere flex flex-wrap items-center gap-1.5">
                  {isOwner ? t('owner') : person.name}
                  <Badge>{t(`roles.${person.role}`)}</Badge>
                  {person.disabled && <Badge variant="destructive">{t('team.disabled')}</Badge>}
                  {!person.joined && !person.disabled && <Badge variant="warning">{t('team.invited')}</Badge>}
                </p>
                <p className="wrap-anywhere text-muted-foreground text-xs">
                  {!isOwner && `${person.email} · `}
                  {spentBy(person)}
                </p>
              </div>
              {!isOwner && (
                <Button variant="outline" onClick={() => setEdited(person)}>
                  {t('team.edit')}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      {edited && <PersonDialog person={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
