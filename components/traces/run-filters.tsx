import { useQuery } from '@tanstack/react-query';
import { ListFilter, Search, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type ReactNode, useState } from 'react';
import { api } from '@/components/api';
import { useOverview, useValueNames } from '@/components/overview/overview-api';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/choice';
import { Input } from '@/components/ui/input';
import { FilterPanel } from './filter-panel';
import { useFigures } from './use-figures';
import { type FilterName, useRunFilters } from './use-run-filters';

const STATUSES = ['queued', 'running', 'waiting', 'completed', 'failed', 'cancelled'] as const;

function Chip({ name, value }: { name: FilterName; value: string }) {
  const t = useTranslations('overview');
  const figures = useFigures();
  const { narrow } = useRunFilters();
  const nameOf = useValueNames(useOverview({ range: '1h' }, name === 'user' && value !== 'all').data?.users);
  const { data: session } = useQuery({
    queryKey: ['traces', 'session', value],
    queryFn: ({ signal }) => api<{ title: string }>(`/api/v1/sessions/${encodeURIComponent(value)}`, { signal }),
    enabled: name === 'session',
  });
  function shown() {
    if (name === 'session') return session?.title ?? value.slice(0, 8);
    if (name === 'from' || name === 'before') return Date.parse(value) ? figures.time(value) : value;
    return name.startsWith('min') && Number(value) ? figures.duration(Number(value)) : nameOf(name, value);
  }
  return (
    <Button
      variant="outline"
      size="sm"
      title={t('remove')}
      className="max-w-72"
      onClick={() => narrow({ [name]: null })}
    >
      <span className="truncate">{t('chip', { name: t(`filter.${name}`), value: shown() })}</span>
      <X />
    </Button>
  );
}

export function RunFilters({ children }: { children: ReactNode }) {
  const t = useTranslations('traces');
  const { filters, active, narrow } = useRunFilters();
  const [open, setOpen] = useState(false);
  const chips = active.filter((name) => name !== 'q' && name !== 'status');
  return (
    <search className="space-y-2">
      <div className="flex flex-wrap items-center gap-2">
        <div className="relative min-w-40 flex-1 md:max-w-xs">
          <Search className="pointer-events-none absolute top-2 left-2 text-muted-foreground" />
          <Input
            type="search"
            className="text-ellipsis pl-8"
            aria-label={t('list.search')}
            placeholder={t('list.search')}
            maxLength={200}
            value={filters.q ?? ''}
            onChange={({ target }) => narrow({ q: target.value || null })}
          />
        </div>
        <Choice
          label={t('field.status')}
          className="w-32"
          value={filters.status}
          options={[[null, t('list.anyStatus')], ...STATUSES.map((name) => [name, t(`status.${name}`)] as const)]}
          onChange={(status) => narrow({ status })}
        />
        <Button
          variant="outline"
          aria-expanded={open}
          className="aria-expanded:bg-muted"
          onClick={() => setOpen(!open)}
        >
          <ListFilter />
          {t('list.filters')}
        </Button>
        {children}
      </div>
      {open && <FilterPanel />}
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {chips.map((name) => (
          <Chip key={name} name={name} value={filters[name] ?? ''} />
        ))}
      </div>
    </search>
  );
}
