import { useTranslations } from 'next-intl';
import { type ReactNode, useId } from 'react';
import { Input } from '@/components/ui/input';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import type { ImportOptions } from '@/lib/finance/imports/options';

/** A select's item cannot have an empty value. */
const DETECT = 'detect';

export type Choices = Partial<Record<keyof ImportOptions, string>>;

export function Field({ label, children }: { label: string; children: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {children(id)}
    </div>
  );
}

/** The answers to what a file may leave open. */
export function ImportOptionFields({ choices, onChange }: { choices: Choices; onChange: (change: Choices) => void }) {
  const t = useTranslations('data');
  const selects = {
    dates: { dmy: t('dates.dmy'), mdy: t('dates.mdy'), ymd: t('dates.ymd') },
    decimal: { point: t('decimal.point'), comma: t('decimal.comma') },
  };
  return (
    <div className="grid gap-3 pt-3 sm:grid-cols-2">
      {(['dates', 'decimal'] as const).map((name) => (
        <Field key={name} label={t(`form.${name}`)}>
          {(id) => (
            <Select
              value={choices[name] ?? DETECT}
              onValueChange={(value) => onChange({ [name]: value === DETECT ? undefined : value })}
            >
              <SelectTrigger id={id}>
                <SelectValue />
              </SelectTrigger>
              <SelectContent>
                {Object.entries({ [DETECT]: t('form.detect'), ...selects[name] }).map(([value, label]) => (
                  <SelectItem key={value} value={value}>
                    {label}
                  </SelectItem>
                ))}
              </SelectContent>
            </Select>
          )}
        </Field>
      ))}
      {(['column', 'currency'] as const).map((name) => (
        <Field key={name} label={t(`form.${name}`)}>
          {(id) => (
            <Input
              id={id}
              value={choices[name] ?? ''}
              placeholder={t('form.detect')}
              onChange={(event) => onChange({ [name]: event.target.value })}
            />
          )}
        </Field>
      ))}
    </div>
  );
}
