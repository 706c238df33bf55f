import { useQuery } from '@tanstack/react-query';
import { Search, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';

const STATUSES = ['queued', 'running', 'waiting', 'completed', 'failed', 'cancelled'] as const;

const FILTERS = {
  q: parseAsString.withDefault(''),
  status: parseAsStringLiteral(STATUSES),
  session: parseAsString,
  cursor: parseAsString,
};

export const useRunFilters = () => useQueryStates(FILTERS);

function SessionFilter({ id, onClear }: { id: string; onClear(): void }) {
  const t = useTranslations('traces.list');
  const { data } = useQuery({
    queryKey: ['traces', 'session', id],
    queryFn: ({ signal }) => api<{ title: string }>(`/api/v1/sessions/${encodeURIComponent(id)}`, { signal }),
  });
  return (
    <Button variant="outline" title={t('allChats')} className="max-w-64" onClick={onClear}>
      <span className="truncate">{t('inChat', { title: data?.title ?? id.slice(0, 8) })}</span>
      <X />
    </Button>
  );
}

export function RunFilters() {
  const t = useTranslations('traces');
  const [{ q, status, session }, setFilters] = useRunFilters();
  const narrow: typeof setFilters = (filters) => setFilters({ ...filters, cursor: null });
  return (
    <search className="flex flex-wrap gap-2">
      <div className="relative min-w-40 flex-1 md:max-w-xs">
        <Search className="pointer-events-none absolute top-2 left-2 text-muted-foreground" />
        <Input
          type="search"
          className="text-ellipsis pl-8"
          aria-label={t('list.search')}
          placeholder={t('list.search')}
          value={q}
          onChange={({ target }) => narrow({ q: target.value })}
        />
      </div>
      <Select value={status ?? 'any'} onValueChange={(value) => narrow({ status: FILTERS.status.parse(value) })}>
        <SelectTrigger aria-label={t('field.status')} className="w-32">
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          <SelectItem value="any">{t('list.anyStatus')}</SelectItem>
          {STATUSES.map((name) => (
            <SelectItem key={name} value={name}>
              {t(`status.${name}`)}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      {session && <SessionFilter id={session} onClear={() => narrow({ session: null })} />}
    </search>
  );
}
