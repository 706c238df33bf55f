'use client';

import { ScrollText, SearchX, X } from 'lucide-react';
import { useMessages, useTranslations } from 'next-intl';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { usePages } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import { AuditTable, type Entry } from './audit-table';

const ANY = '*';

const FILTERS = {
  q: parseAsString.withDefault(''),
  action: parseAsString,
  by: parseAsStringLiteral(['person', 'agent', 'system']),
  run: parseAsString,
};

const useAuditFilters = () => useQueryStates(FILTERS);

const choices = (names: Record<string, string>) =>
  Object.fromEntries(Object.entries(names).map(([value, name]) => [value, { name }]));

function AuditFilters() {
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

function NoEntries() {
  const t = useTranslations('audit');
  const [filters, setFilters] = useAuditFilters();
  if (!Object.values(filters).some(Boolean)) {
    return <EmptyState icon={ScrollText} title={t('none')} description={t('noneHint')} />;
  }
  return (
    <EmptyState icon={SearchX} title={t('noMatch')}>
      <Button variant="outline" onClick={() => setFilters(null)}>
        {t('clear')}
      </Button>
    </EmptyState>
  );
}

export function AuditLog() {
  const t = useTranslations('audit');
  const [{ q, action, by, run }] = useAuditFilters();
  const query = { q: q.trim(), action, by, runId: run };
  const { list: log, items: entries } = usePages<Entry>('/api/v1/audit', { query, keepPrevious: true, gcTime: 0 });
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      <AuditFilters />
      {log.isPending && [1, 2, 3, 4, 5].map((row) => <Skeleton key={row} className="h-7" />)}
      {entries && (entries.length ? <AuditTable entries={entries} /> : <NoEntries />)}
      {log.error && <ErrorState error={log.error} onRetry={log.refetch} />}
      <ShowMore query={log} />
    </>
  );
}
