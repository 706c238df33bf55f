import { useFormatter, useMessages, useTranslations } from 'next-intl';
import { FORECASTS } from '@/components/forecasts/forecasts-api';
import { useApi } from '@/components/queries';
import { ChoiceField } from '@/components/ui/fields';
import type { Slices } from '@/lib/forecasts/scoring/calibration';
import { useBacktestName } from './backtest-card';
import { type Backtest, NO_SLICE, type Scored, useSlice } from './calibration-api';
import { RemoveSource } from './import-forecasts';

const SLICES = '/api/v1/calibration/slices';
const ANY = '*';
/** The least and the most days, as the address has them. */
const HORIZONS = { week: ',7', month: '8,31', quarter: '32,92', longer: '93,' };

const named = (entries: string[][]): Record<string, { name: string }> =>
  Object.fromEntries(entries.map(([value, name = value]) => [value, { name }]));

/** `shown` is the slice as the server read it, with the kind and the backtest filled in. */
export function SliceFilters({ shown, backtests }: { shown?: Scored['slice']; backtests: Backtest[] }) {
  const t = useTranslations('calibration.slice');
  const format = useFormatter();
  const { kinds, tasks } = useMessages().forecasts;
  const nameOf = useBacktestName();
  const [slice, setSlice] = useSlice();
  const { data } = useApi<{ items: Slices }>(SLICES, {
    queryKey: [FORECASTS, SLICES, backtests.map(({ status }) => status)],
    placeholderData: (earlier) => earlier,
  });
  const kind = slice.kind || shown?.kind || 'live';
  const heldOf = (wanted: string) => data?.items.find((each) => each.kind === wanted);
  const counted = Object.entries(kinds).map(([value, name]) => {
    const count = heldOf(value)?.count;
    return [value, count ? `${name} · ${format.number(count)}` : name];
  });
  const horizons = Object.entries(HORIZONS).map(([name, days]) => [
    days,
    t(`horizons.${name as keyof typeof HORIZONS}`),
  ]);
  const horizon = `${slice.minHorizon},${slice.maxHorizon}`;
  const taskNames: Record<string, string> = tasks;
  return (
    <search className="grid grid-cols-2 items-end gap-2 *:min-w-0 *:grid-cols-1 md:flex md:flex-wrap md:[&>div]:w-40">
      <ChoiceField
        label={t('kind')}
        value={kind}
        options={named(counted)}
        onChange={(value) => setSlice({ ...NO_SLICE, kind: value })}
      />
      {kind === 'backtest' && shown?.backtestId && (
        <ChoiceField
          label={t('backtest')}
          value={shown.backtestId}
          options={named(backtests.map((each) => [each.id, nameOf(each)]))}
          onChange={(backtestId) => setSlice({ ...NO_SLICE, kind, backtestId })}
        />
      )}
      {(['source', 'model', 'task', 'symbol'] as const).map((name) => {
        const values = heldOf(kind)?.values[name] ?? [];
        const entries = [...values, slice[name]]
          .filter(Boolean)
          .map((value) => [value, (name === 'task' && taskNames[value]) || value]);
        return (
          entries.length > 0 && (
            <ChoiceField
              key={name}
              label={t(name)}
              value={slice[name] || ANY}
              options={named([[ANY, t('any')], ...entries])}
              onChange={(value) => setSlice({ kind, [name]: value === ANY ? null : value })}
            />
          )
        );
      })}
      {heldOf(kind) && (
        <ChoiceField
          label={t('horizon')}
          value={horizon}
          options={named([[horizon, horizon.replace(',', '–')], [',', t('any')], ...horizons])}
          onChange={(days) => setSlice({ minHorizon: days.split(',')[0], maxHorizon: days.split(',')[1] })}
        />
      )}
      {slice.source && <RemoveSource source={slice.source} />}
    </search>
  );
}
