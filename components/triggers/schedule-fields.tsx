import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { useServerWords } from '@/components/server-words';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { cronOf, DAYS, type Repeat, repeatOf } from './repeats';
import { TRIGGERS } from './triggers-api';
import { useWording } from './use-wording';

const CHOICES = [...(Object.keys(DAYS) as Repeat[]), 'custom'] as const;

/** By city, which a person can then type. The browser's one name for a zone may not be the one that a trigger has. */
function zonesWith(given: string) {
  const nameOf = (zone: string) => zone.replace(/.+\/(.+)/, (_, city) => `${city.replaceAll('_', ' ')} · ${zone}`);
  const zones = [...Intl.supportedValuesOf('timeZone'), 'UTC', given].map(
    (zone) => [zone, { name: nameOf(zone) }] as const,
  );
  return Object.fromEntries(zones.sort(([, one], [, other]) => one.name.localeCompare(other.name)));
}

function Preview({ cron, timezone }: { cron: string; timezone: string }) {
  const inWords = useServerWords();
  const wording = useWording();
  const { data, error } = useQuery({
    queryKey: ['preview', cron, timezone],
    async queryFn({ signal }) {
      const query = { cron, timezone, count: 3 };
      const { nextRuns } = await api<{ nextRuns: string[] }>(`${TRIGGERS}/preview`, { query, signal });
      return `${wording.schedule(cron)}\n${wording.next(nextRuns, timezone)}`;
    },
    enabled: Boolean(cron && timezone),
    placeholderData: keepPreviousData,
    retry: false,
  });
  return (
    <p role="status" className="min-h-8 whitespace-pre-line text-muted-foreground text-xs">
      {error ? <span className="text-destructive">{inWords(error)}</span> : data}
    </p>
  );
}

/** Gives its form the fields `cron` and `timezone`. */
export function ScheduleFields(first: { cron: string; timezone: string }) {
  const t = useTranslations('triggers');
  const [repeat, setRepeat] = useState<Repeat | 'custom'>(repeatOf(first.cron)?.repeat ?? 'custom');
  const [time, setTime] = useState(repeatOf(first.cron)?.time ?? '08:00');
  const [typed, setTyped] = useState(first.cron);
  const [timezone, setTimezone] = useState(first.timezone);
  const [zones] = useState(() => zonesWith(first.timezone));
  const cron = repeat === 'custom' ? typed : time && cronOf(repeat, time);
  const options = Object.fromEntries(CHOICES.map((name) => [name, { name: t(`repeats.${name}`) }]));
  function choose(choice: string) {
    setTyped(cron);
    setRepeat(choice as Repeat);
  }
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <ChoiceField label={t('form.repeat')} value={repeat as string} options={options} onChange={choose} />
        {repeat === 'custom' ? (
          <TextField label={t('form.cron')} required value={typed} onChange={({ target }) => setTyped(target.value)} />
        ) : (
          <TextField
            label={t('form.time')}
            required
            type="time"
            value={time}
            onChange={({ target }) => setTime(target.value)}
          />
        )}
      </div>
      <input type="hidden" name="cron" value={cron} />
      <input type="hidden" name="timezone" value={timezone} />
      <ChoiceField label={t('form.timezone')} value={timezone} options={zones} onChange={setTimezone} />
      <Preview cron={cron} timezone={timezone} />
    </>
  );
}
