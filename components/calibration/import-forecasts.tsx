import { Trash2, Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { FileDrop } from '@/components/data/file-drop';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { FormDialog } from '@/components/ui/form-dialog';
import { useSizeCheck } from '@/components/use-size-check';
import type { Imported } from '@/lib/forecasts/imports/imports';
import { NO_SLICE, useChange, useSlice } from './calibration-api';

const IMPORTS = '/api/v1/imports/forecasts';

export function ImportForecasts({ onImported }: { onImported(result: Imported): void }) {
  const t = useTranslations('calibration.import');
  const data = useTranslations('data');
  const checkSize = useSizeCheck();
  const [, setSlice] = useSlice();
  const [file, setFile] = useState<File>();
  const [dates, setDates] = useState('detect');
  const upload = useChange(async ({ source }: { source?: string }) => {
    const query = { source: source || file?.name.replace(/\.\w+$/, ''), dates: dates === 'detect' ? null : dates };
    const result = await api<Imported>(IMPORTS, { method: 'POST', query, body: file && checkSize(file) });
    setFile(undefined);
    onImported(result);
    await setSlice({ ...NO_SLICE, kind: 'imported', source: result.source });
  });
  const orders = (['dmy', 'mdy', 'ymd'] as const).map((order) => [order, { name: data(`dates.${order}`) }]);
  return (
    <FormDialog
      trigger={
        <Button variant="outline" onClick={() => setFile(undefined)}>
          <Upload />
          {t('action')}
        </Button>
      }
      title={t('title')}
      description={t('about')}
      action={t('action')}
      onSubmit={upload.mutateAsync}
    >
      <FileDrop file={file} hint={t('columns')} onFile={setFile} />
      <TextField name="source" label={t('source')} placeholder={t('sourceHint')} maxLength={100} />
      <ChoiceField
        label={data('form.dates')}
        value={dates}
        options={{ detect: { name: data('form.detect') }, ...Object.fromEntries(orders) }}
        onChange={setDates}
      />
    </FormDialog>
  );
}

export function ImportNote({ result: { imported, added, changed, undated, skipped } }: { result: Imported }) {
  const t = useTranslations('calibration.import');
  const sentences = [
    t('done', { imported, added, changed }),
    skipped.count && t('skipped', { count: skipped.count, lines: skipped.lines.join(', ') }),
    undated && t('undated', { count: undated }),
  ];
  return (
    <p role="status" className="rounded-md bg-muted px-3 py-2">
      {sentences.filter(Boolean).join(' ')}
    </p>
  );
}

export function RemoveSource({ source }: { source: string }) {
  const t = useTranslations('calibration.import');
  const [, setSlice] = useSlice();
  const remove = useChange(async () => {
    await api(IMPORTS, { method: 'DELETE', query: { source } });
    await setSlice({ ...NO_SLICE, kind: 'imported' });
  });
  return (
    <ConfirmDialog
      title={t('remove')}
      description={t('removeHint', { source })}
      action={t('remove')}
      onConfirm={() => remove.mutateAsync()}
    >
      <Button variant="ghost">
        <Trash2 />
        {t('remove')}
      </Button>
    </ConfirmDialog>
  );
}
