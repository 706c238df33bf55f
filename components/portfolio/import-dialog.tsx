import { useQuery } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { FileDrop } from '@/components/data/file-drop';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { FormDialog } from '@/components/ui/form-dialog';
import { Skeleton } from '@/components/ui/skeleton';
import { useSizeCheck } from '@/components/use-size-check';
import type { ImportedPositions } from '@/lib/finance/imports/position-imports';
import { ImportPreview } from './import-preview';
import { usePositionsChange } from './portfolio-api';

const IMPORT = '/api/v1/imports/positions';
const TYPES = { account: 'text', currency: 'text', date: 'date' };

type Chosen = { file?: File; options: Record<string, string> };

/** The file and its options, read at once and stored only by the dialog's button, since an import replaces. */
function Fields({ upload: { file, options }, onChange }: { upload: Chosen; onChange: (upload: Chosen) => void }) {
  const t = useTranslations('holdings.import');
  const decimals = useTranslations('data');
  const checked = useSizeCheck();
  const choose = (name: string, value: string) => onChange({ file, options: { ...options, [name]: value } });
  const { data, error, isLoading } = useQuery({
    queryKey: [IMPORT, file?.name, file?.lastModified, file?.size, options],
    queryFn: () =>
      api<ImportedPositions>(IMPORT, {
        method: 'POST',
        body: file && checked(file),
        query: { ...options, preview: 'true' },
      }),
    enabled: Boolean(file),
    retry: false,
    gcTime: 0,
  });
  return (
    <>
      <FileDrop file={file} hint={t('formats')} onFile={(picked) => onChange({ file: picked, options })} />
      <div className="grid grid-cols-2 items-end gap-3">
        {(['account', 'currency', 'date'] as const).map((name) => (
          <TextField
            key={name}
            label={t(name)}
            type={TYPES[name]}
            value={options[name] ?? ''}
            placeholder={t('fromFile')}
            onChange={(event) => choose(name, event.target.value)}
          />
        ))}
        <ChoiceField
          label={decimals('form.decimal')}
          value={options.decimal || 'detect'}
          options={{
            detect: { name: t('fromFile') },
            point: { name: decimals('decimal.point') },
            comma: { name: decimals('decimal.comma') },
          }}
          onChange={(value) => choose('decimal', value === 'detect' ? '' : value)}
        />
      </div>
      {isLoading && <Skeleton className="h-24" />}
      {error ? <ErrorState error={error} /> : data && <ImportPreview preview={data} />}
    </>
  );
}

export function ImportDialog() {
  const t = useTranslations('holdings.import');
  const change = usePositionsChange();
  const [upload, setUpload] = useState<Chosen>({ options: {} });
  const trigger = (
    <Button variant="outline" onClick={() => setUpload({ options: {} })}>
      <Upload /> {t('open')}
    </Button>
  );
  const save = () => change(IMPORT, { method: 'POST', body: upload.file, query: upload.options });
  return (
    <FormDialog trigger={trigger} title={t('title')} description={t('hint')} action={t('submit')} onSubmit={save}>
      <Fields upload={upload} onChange={setUpload} />
    </FormDialog>
  );
}
