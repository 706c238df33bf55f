import { useFormatter, useTranslations } from 'next-intl';
import type { Json } from '@/components/api';
import type { AuditItem } from '@/lib/access/audit-log';

export type Entry = Json<AuditItem>;

const IDS = /\b([0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** Entries in plain words. Any part of the product may add an action, so one that has no words is shown by its name. */
export function useWording() {
  const t = useTranslations('audit');
  const format = useFormatter();
  type Key = Parameters<typeof t>[0];

  function sentence({ action, target, detail }: Entry): string {
    const key = `actions.${action}` as Key;
    const isKnown = action.includes('.') && t.has(key);
    return t(isKnown ? key : 'unknown', {
      action,
      target: target.replace(IDS, '$1'),
      disabled: String(detail?.disabled),
      time: TIME.test(target) ? format.dateTime(new Date(target), { dateStyle: 'medium', timeStyle: 'short' }) : target,
    });
  }

  function phrase([field, given]: [string, unknown]): string {
    const key = `details.${field}` as Key;
    // A message's `select` cannot name an asterisk.
    const word = given === '*' ? 'all' : String(given);
    const value = typeof given === 'number' ? format.number(given) : word;
    return t(t.has(key) ? key : 'detail', { field, value });
  }

  function details({ action, detail }: Entry): string {
    const unsaid = action === 'user.changed' ? 'disabled' : 'callId';
    const told = Object.entries(detail ?? {}).filter(([field]) => field !== unsaid);
    return told.map(phrase).join(' · ');
  }

  const actor = ({ by, ownerId, ownerName }: Entry) =>
    t(`who.${by}`, { name: ownerId === 'owner' ? t('owner') : ownerName });

  return { sentence, details, actor };
}
