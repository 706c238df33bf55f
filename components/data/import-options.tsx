import { useTranslations } from 'next-intl';
import { ChoiceField, TextField } from '@/components/ui/fields';
import type { ImportOptions } from '@/lib/finance/imports/options';

export type Choices = Partial<Record<keyof ImportOptions, string>>;

/** The answers to what a file may leave open. */
export function ImportOptionFields({ choices, onChange }: { choices: Choices; onChange: (change: Choices) => void }) {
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
