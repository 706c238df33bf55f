import { useTranslations } from 'next-intl';
import { useOverview, useValueNames } from '@/components/overview/overview-api';
import { Choice } from '@/components/ui/choice';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { type FilterName, useRunFilters } from './use-run-filters';

/** Each filter, and the breakdown of the overview whose values it offers. */
const CHOICES = [
  ['model', 'model'],
  ['modelError', 'model'],
  ['tool', 'tool'],
  ['toolError', 'tool'],
  ['role', 'role'],
  ['channel', 'channel'],
  ['origin', 'origin'],
  ['route', 'route'],
  ['stopReason', 'stopReason'],
  ['cause', 'cause'],
  ['compaction', 'compaction'],
] as const;

function localTime(time: string | null): string {
  const at = Date.parse(time ?? '');
  return at ? new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : '';
}

export function FilterPanel() {
  const t = useTranslations('overview');
  const { filters, narrow } = useRunFilters();
  const { data, error, refetch } = useOverview({ range: '90d' });
  const nameOf = useValueNames(data?.users);

  function choice(name: FilterName, offered: string[]) {
    const values = [...new Set([...offered, filters[name]])].filter((value) => value !== null);
    const none = name === 'user' || name === 'children' ? t(`unset.${name}`) : t('unset.any');
    return (
      <Choice
        label={t(`filter.${name}`)}
        className="w-full"
        value={filters[name]}
        options={[[null, none], ...values.map((value) => [value, nameOf(name, value)] as const)]}
        onChange={(value) => narrow({ [name]: value })}
      />
    );
  }
  const time = (name: 'from' | 'before') => (
    <Input
      type="datetime-local"
      aria-label={t(`filter.${name}`)}
      max="9998-12-31T00:00"
      key={filters[name] ? 'set' : 'unset'}
      defaultValue={localTime(filters[name])}
      onBlur={({ target: { value } }) => {
        if (value !== localTime(filters[name])) narrow({ [name]: value ? new Date(value).toISOString() : null });
      }}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    />
  );
  const milliseconds = (name: 'minLatency' | 'minFirstToken') => (
    <Input
      type="number"
      aria-label={t(`filter.${name}`)}
      min={0}
      placeholder={t('milliseconds')}
      value={filters[name] ?? ''}
      onChange={({ target }) => narrow({ [name]: target.value || null })}
    />
  );
  const users = data && data.users.length > 1 ? ['all', ...data.users.map(({ id }) => id)] : undefined;
  const fields = {
    ...{ from: time('from'), before: time('before') },
    ...{ minLatency: milliseconds('minLatency'), minFirstToken: milliseconds('minFirstToken') },
    ...Object.fromEntries(
      CHOICES.map(([name, source]) => [name, choice(name, data?.breakdowns[source].map(({ value }) => value) ?? [])]),
    ),
    unsupported: choice('unsupported', ['true', 'false']),
    children: choice('children', ['true', 'false']),
    ...(users && { user: choice('user', users) }),
  };
  return (
    <div className="grid @2xl:grid-cols-4 @5xl:grid-cols-6 grid-cols-2 gap-3 rounded-lg border bg-card p-3">
      {Object.entries(fields).map(([name, field]) => (
        <div key={name} className="min-w-0 space-y-1">
          <div aria-hidden className="truncate text-muted-foreground text-xs">
            {t(`filter.${name as FilterName}`)}
          </div>
          {field}
        </div>
      ))}
      {error && <ErrorState error={error} onRetry={refetch} className="col-span-full" />}
    </div>
  );
}
