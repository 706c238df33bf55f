import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useId, useState } from 'react';
import { api } from '@/components/api';
import { useServerWords } from '@/components/server-words';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { cronOf, DAYS, type Repeat, repeatOf } from './repeats';
import { TRIGGERS } from './triggers-api';
import { useWording } from './use-wording';

const CHOICES = [...(Object.keys(DAYS) as Repeat[]), 'custom'] as const;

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
      {error ? <span className="text-destructive">{inWords(error.message)}</span> : data}
    </p>
  );
}

/** Gives its form the fields `cron` and `timezone`. */
export function ScheduleFields(first: { cron: string; timezone: string }) {
  const t = useTranslations('triggers');
  const zones = useId();
  const [repeat, setRepeat] = useState<Repeat | 'custom'>(repeatOf(first.cron)?.repeat ?? 'custom');
  const [time, setTime] = useState(repeatOf(first.cron)?.time ?? '08:00');
  const [typed, setTyped] = useState(first.cron);
  const [timezone, setTimezone] = useState(first.timezone);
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
      <TextField
        name="timezone"
        label={t('form.timezone')}
        required
        list={zones}
        value={timezone}
        onChange={({ target }) => setTimezone(target.value)}
      />
      <datalist id={zones}>
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <Preview cron={cron} timezone={timezone} />
    </>
  );
}
