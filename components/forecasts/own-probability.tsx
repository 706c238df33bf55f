import { useTranslations } from 'next-intl';
import { type FormEvent, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { useForecastChange } from './forecasts-api';

/** As people type it: `60`, `60 %`, `62,5`, or in full-width digits. */
const percentOf = (text: string) =>
  Number(
    text
      .normalize('NFKC')
      .replace(/\s*%\s*$/, '')
      .replace(',', '.'),
  );

export function OwnProbability({ id }: { id: string }) {
  const t = useTranslations('forecasts.own');
  const field = useId();
  const [text, setText] = useState('');
  const [isRefused, setRefused] = useState(false);
  const give = useForecastChange<{ probability: number }>(`${id}/probability`);

  function submit(event: FormEvent) {
    event.preventDefault();
    const percent = percentOf(text);
    // A bare 0.6 is more likely meant as 60% than as 0.6%, and could not be taken back.
    const isClear = percent >= (/[%％]/.test(text) ? 0.1 : 1) && percent <= 99.9;
    setRefused(!isClear);
    if (isClear) give.mutate({ probability: Math.round(percent * 10) / 1000 }, { onSuccess: () => setText('') });
  }

  const error = isRefused ? new Error(t('range')) : give.error;
  return (
    <form onSubmit={submit} className="flex flex-wrap items-center gap-2">
      <label htmlFor={field} className="text-muted-foreground">
        {t('label')}
      </label>
      <Input
        id={field}
        inputMode="decimal"
        autoComplete="off"
        placeholder="%"
        className="w-20 text-right"
        aria-invalid={isRefused}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" variant="outline" disabled={!text.trim() || give.isPending}>
        {t('save')}
      </Button>
      {error && <ErrorState error={error} className="w-full" />}
    </form>
  );
}
