import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogDescription, DialogFooter, DialogTitle } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { type Person, USERS, useChangeOf, useMe } from './queries';
import { ShownOnce } from './shown-once';

export function RoleField(props: { value: Person['role']; onChange(role: Person['role']): void }) {
  const t = useTranslations('accounts');
  const options = { member: { name: t('roles.member') }, admin: { name: t('roles.admin') } };
  return <ChoiceField label={t('role')} options={options} {...props} />;
}

export function PersonDialog({ person, onClose }: { person: Person; onClose(): void }) {
  const t = useTranslations('accounts.team');
  const [role, setRole] = useState(person.role);
  const defaults = useMe().data?.defaults[role];
  const path = `${USERS}/${person.id}`;
  const change = useChangeOf(USERS, (json: Partial<Person>) => api(path, { method: 'PATCH', json }));
  const invite = useChangeOf(USERS, () => api<{ invitation: string }>(`${path}/invitation`, { method: 'POST' }));

  function save(form: FormData) {
    const limit = (name: string) => (form.get(name) === '' ? null : Number(form.get(name)));
    change.mutate(
      { role, dailyCost: limit('dailyCost'), requestsPerMinute: limit('requestsPerMinute') },
      { onSuccess: onClose },
    );
  }

  const error = change.error ?? invite.error;
  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent>
        <DialogTitle>{person.name}</DialogTitle>
        <DialogDescription>{t('editAbout')}</DialogDescription>
        <form action={save} className="space-y-3">
          <RoleField value={role} onChange={setRole} />
          {(['dailyCost', 'requestsPerMinute'] as const).map((name) => (
            <TextField
              key={name}
              name={name}
              label={t(name)}
              type="number"
              min={0}
              step="any"
              defaultValue={person[name] ?? ''}
              placeholder={String(defaults?.[name] ?? '')}
            />
          ))}
          {error && <ErrorState error={error} />}
          {invite.data && (
            <ShownOnce label={t('resetLink', { name: person.name })} text={location.origin + invite.data.invitation} />
          )}
          <DialogFooter>
            <Button
              type="button"
              variant="outline"
              onClick={() => change.mutate({ disabled: !person.disabled }, { onSuccess: onClose })}
            >
              {t(person.disabled ? 'enable' : 'disable')}
            </Button>
            <Button type="button" variant="outline" disabled={person.disabled} onClick={() => invite.mutate(undefined)}>
              {t('newLink')}
            </Button>
            <Button type="submit" disabled={change.isPending}>
              {t('save')}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
