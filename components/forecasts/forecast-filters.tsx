import { X } from 'lucide-react';
import { useMessages, useTranslations } from 'next-intl';
import { parseAsString, useQueryStates } from 'nuqs';
import { Button } from '@/components/ui/button';
import { ChoiceField, TextField } from '@/components/ui/fields';

const ANY = '*';
const CHOSEN = ['status', 'kind', 'task'] as const;
/** Set by links from other pages. Each shows as a button that takes it off. */
const LINKED = [
  'symbol',
  'model',
  'source',
  'runId',
  'backtestId',
  'minProbability',
  'maxProbability',
  'minHorizon',
  'maxHorizon',
  'knownFrom',
  'knownTo',
] as const;
const NAMES = ['q', ...CHOSEN, ...LINKED] as const;

const text = parseAsString.withDefault('');
const FILTERS = Object.fromEntries(NAMES.map((name) => [name, text])) as Record<(typeof NAMES)[number], typeof text>;

/** The address holds the same names as the API's query. */
export const useForecastFilters = () => useQueryStates(FILTERS);

export function ForecastFilters() {
  const t = useTranslations('forecasts.filters');
  const { statuses, kinds, tasks } = useMessages().forecasts;
  const [filters, setFilters] = useForecastFilters();
  const choices = { status: statuses, kind: kinds, task: tasks };
  const optionsOf = (name: keyof typeof choices) =>
    Object.entries({ [ANY]: t(`any.${name}`), ...choices[name] }).map(([value, label]) => [value, { name: label }]);
  return (
    <search className="grid grid-cols-2 items-end gap-2 md:grid-cols-[1fr_repeat(3,minmax(0,13rem))]">
      <TextField
        type="search"
        label={t('q')}
        placeholder={t('searchHint')}
        maxLength={200}
        value={filters.q}
        onChange={({ target }) => setFilters({ q: target.value })}
      />
      {CHOSEN.map((name) => (
        <ChoiceField
          key={name}
          label={t(name)}
          value={filters[name] || ANY}
          options={Object.fromEntries(optionsOf(name))}
          onChange={(value) => setFilters({ [name]: value === ANY ? null : value })}
        />
      ))}
      <div className="col-span-full flex flex-wrap gap-2 empty:hidden">
        {LINKED.filter((name) => filters[name]).map((name) => (
          <Button
            key={name}
            variant="outline"
            size="sm"
            title={t('remove')}
            onClick={() => setFilters({ [name]: null })}
          >
            <span className="max-w-64 truncate">{`${t(name)} ${filters[name]}`}</span>
            <X />
          </Button>
        ))}
      </div>
    </search>
  );
}
