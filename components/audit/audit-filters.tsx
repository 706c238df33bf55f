import { X } from 'lucide-react';
import { useMessages, useTranslations } from 'next-intl';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { Button } from '@/components/ui/button';
import { ChoiceField, TextField } from '@/components/ui/fields';

const ANY = '*';

const FILTERS = {
  q: parseAsString.withDefault(''),
  action: parseAsString,
  by: parseAsStringLiteral(['person', 'agent', 'system']),
  run: parseAsString,
};

export const useAuditFilters = () => useQueryStates(FILTERS);

const choices = (names: Record<string, string>) =>
  Object.fromEntries(Object.entries(names).map(([value, name]) => [value, { name }]));

export function AuditFilters() {
  const t = useTranslations('audit.filters');
  const { kinds, actors } = useMessages().audit;
  const [{ q, action, by, run }, setFilters] = useAuditFilters();
  // The address may name one action, or a kind that has no words here.
  const fromAddress = action && !Object.hasOwn(kinds, action) ? { [action]: action } : {};
  return (
    <search className="grid grid-cols-2 items-end gap-2 md:grid-cols-[16rem_10rem_10rem_auto]">
      <div className="max-md:col-span-2">
        <TextField
          type="search"
          label={t('search')}
          placeholder={t('searchHint')}
          maxLength={200}
          value={q}
          onChange={({ target }) => setFilters({ q: target.value })}
        />
      </div>
      <ChoiceField
        label={t('kind')}
        value={action || ANY}
        options={choices({ [ANY]: t('anything'), ...kinds, ...fromAddress })}
        onChange={(value) => setFilters({ action: value === ANY ? null : value })}
      />
      <ChoiceField<string>
        label={t('by')}
        value={by ?? ANY}
        options={choices({ [ANY]: t('anyone'), ...actors })}
        onChange={(value) => setFilters({ by: FILTERS.by.parse(value) })}
      />
      {run && (
        <Button variant="outline" title={t('allRuns')} className="w-fit" onClick={() => setFilters({ run: null })}>
          {t('run', { id: run.slice(0, 8) })}
          <X />
        </Button>
      )}
    </search>
  );
}
