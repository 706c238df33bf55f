'use client';

import { useTranslations } from 'next-intl';
import { type SubmitEvent, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { useSizeCheck } from '@/components/use-size-check';
import { FileDrop } from './file-drop';
import { type Choices, ImportOptionFields } from './import-options';
import { ImportResult } from './import-result';
import { IMPORTS, type Imported, useImportsChange } from './imports-api';

export function ImportForm() {
  const t = useTranslations('data.form');
  const [file, setFile] = useState<File>();
  const [choices, setChoices] = useState<Choices>({});
  const [showsOptions, setShowsOptions] = useState(false);
  const choose = (change: Choices) => setChoices((before) => ({ ...before, ...change }));

  const checked = useSizeCheck();
  const upload = useImportsChange(async (body: File) =>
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
        {upload.data && <ImportResult result={upload.data} />}
        <details open={showsOptions} onToggle={(event) => setShowsOptions(event.currentTarget.open)}>
          <summary className="w-fit text-muted-foreground text-xs">{t('options')}</summary>
          <ImportOptionFields choices={choices} onChange={choose} />
        </details>
      </form>
    </Card>
  );
}
