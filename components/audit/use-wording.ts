import { useFormatter, useMessages, useTranslations } from 'next-intl';
import type { Json } from '@/components/api';
import type { AuditItem } from '@/lib/access/audit-log';

export type Entry = Json<AuditItem>;

const IDS = /\b([0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;

/** The words for a name, or the name itself where this version has none. */
const wordsFor = (words: Record<string, string>, name: string) => new Map(Object.entries(words)).get(name) ?? name;

/** Entries in plain words. Any part of the product may add an action, so one that has no words is shown by its name. */
export function useWording() {
  const t = useTranslations('audit');
  const format = useFormatter();
  const { fields, values } = useMessages().audit;

  function sentence({ action, target }: Entry): string {
    const key = `actions.${action}` as Parameters<typeof t>[0];
    const shortened = target.replace(IDS, '$1');
    const isKnown = action.includes('.') && t.has(key);
    return t(isKnown ? key : 'unknown', { action, target: shortened });
  }

  function wording(field: string, value: NonNullable<Entry['detail']>[string]): string {
    if (typeof value === 'number') return format.number(value);
    return new Map(Object.entries(values)).get(`${field}:${value}`) ?? String(value);
  }

  function details({ detail }: Entry): string {
    const told = Object.entries(detail ?? {}).filter(([field]) => field !== 'callId');
    return told
      .map(([field, value]) => t('detail', { field: wordsFor(fields, field), value: wording(field, value) }))
      .join(' · ');
  }

  const actor = ({ by, ownerId, ownerName }: Entry) =>
    t(`who.${by}`, { name: ownerId === 'owner' ? t('owner') : ownerName });

  return { sentence, details, actor };
}
