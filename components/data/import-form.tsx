'use client';

import { CircleCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type SubmitEvent, useState } from 'react';
import { api } from '@/components/api';
import { useChangeOf } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { useSizeCheck } from '@/components/use-size-check';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { ImportOptions } from '@/lib/finance/imports/options';
import { FileDrop } from './file-drop';
import { IMPORTS, type Imported } from './imports-api';

type Choices = Partial<Record<keyof ImportOptions, string>>;

/** The answers to what a file may leave open. */
function ImportOptionFields({ choices, onChange }: { choices: Choices; onChange: (change: Choices) => void }) {
  const t = useTranslations('data');
  // A select's item cannot have an empty value, so "no choice" has a name.
  const detect = { name: t('form.detect') };
  const selects = {
    dates: { detect, dmy: { name: t('dates.dmy') }, mdy: { name: t('dates.mdy') }, ymd: { name: t('dates.ymd') } },
    decimal: { detect, point: { name: t('decimal.point') }, comma: { name: t('decimal.comma') } },
  };
  return (
    <div className="grid gap-3 pt-3 sm:grid-cols-2">
      {(['dates', 'decimal'] as const).map((name) => (
        <ChoiceField
          key={name}
          label={t(`form.${name}`)}
          value={choices[name] ?? 'detect'}
          options={selects[name]}
          onChange={(value) => onChange({ [name]: value === 'detect' ? undefined : value })}
        />
      ))}
      {(['column', 'currency'] as const).map((name) => (
        <TextField
          key={name}
          label={t(`form.${name}`)}
          value={choices[name] ?? ''}
          placeholder={detect.name}
          onChange={(event) => onChange({ [name]: event.target.value })}
        />
      ))}
    </div>
  );
}

function ImportResult({ symbol, count, firstDate, lastDate, replaced, reading }: Imported) {
  const t = useTranslations('data.result');
  const { day } = useMarketFormat();
  const { column, decimal, dates, otherSymbol, splitsApplied, skipped, suspect } = reading;
  const [line] = skipped.lines;
  const [date] = suspect.dates;
  return (
    <div role="status" className="flex gap-2 rounded-lg border border-success/30 bg-success/5 px-3 py-2">
      <CircleCheck className="mt-0.5 text-success" />
      <div className="wrap-anywhere min-w-0 space-y-0.5">
        <p className="font-medium">{t('imported', { count, symbol, first: day(firstDate), last: day(lastDate) })}</p>
        <p>{t('read', { column, decimal, dates })}</p>
        {otherSymbol && <p>{t('otherSymbol', { symbol: otherSymbol })}</p>}
        {splitsApplied > 0 && <p>{t('splits', { count: splitsApplied })}</p>}
        {line && <p>{t('skipped', { count: skipped.count, line })}</p>}
        {date && <p className="text-warning">{t('suspect', { count: suspect.count, date: day(date) })}</p>}
        {replaced && <p>{t('replaced')}</p>}
      </div>
    </div>
  );
}

export function ImportForm() {
  const t = useTranslations('data.form');
  const [file, setFile] = useState<File>();
  const [choices, setChoices] = useState<Choices>({});
  const [showsOptions, setShowsOptions] = useState(false);
  const choose = (change: Choices) => setChoices((before) => ({ ...before, ...change }));

  const checked = useSizeCheck();
  const upload = useChangeOf(IMPORTS, async (body: File) =>
    api<Imported>(IMPORTS, { method: 'POST', body: checked(body), query: choices }),
  );

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    if (!file) return;
    upload.mutate(file, {
      onError: () => setShowsOptions(true),
      // What was said about one file must not decide how the next is read.
      onSuccess() {
        form.reset();
        setFile(undefined);
        setChoices({});
        setShowsOptions(false);
      },
    });
  }

  function pick(picked?: File) {
    setFile(picked);
    upload.reset();
  }

  return (
    <Card>
      <form onSubmit={submit} className="space-y-3">
        <h2 className="font-medium">{t('title')}</h2>
        <FileDrop file={file} onFile={pick} />
        <div className="grid grid-cols-[1fr_auto] items-end gap-3">
          <TextField
            label={t('symbol')}
            required
            placeholder="AAPL"
            value={choices.symbol ?? ''}
            onChange={(event) => choose({ symbol: event.target.value })}
          />
          <Button type="submit" disabled={upload.isPending}>
            {t(upload.isPending ? 'pending' : 'submit')}
          </Button>
        </div>
        {upload.error && <ErrorState error={upload.error} />}
        {upload.data && <ImportResult {...upload.data} />}
        <details open={showsOptions} onToggle={(event) => setShowsOptions(event.currentTarget.open)}>
          <summary className="w-fit text-muted-foreground text-xs">{t('options')}</summary>
          <ImportOptionFields choices={choices} onChange={choose} />
        </details>
      </form>
    </Card>
  );
}
