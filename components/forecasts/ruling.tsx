import { useMessages, useTranslations } from 'next-intl';
import { type FormEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import {
  Dialog,
  DialogContent,
  DialogDescription,
  DialogFooter,
  DialogTitle,
  DialogTrigger,
} from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { type Listed, useForecastChange } from './forecasts-api';
import { answerOf } from './standing';

const RULINGS = ['yes', 'no', 'void'] as const;

type Ruling = { ruling: string; replaces?: string; note: string };

function RulingForm({ forecast, onDone }: { forecast: Listed; onDone(): void }) {
  const t = useTranslations('forecasts.ruling');
  const { answers } = useMessages().forecasts;
  const rule = useForecastChange<Ruling>(`${forecast.id}/ruling`);
  const standing = answerOf(forecast);
  const replaces = standing === 'open' ? undefined : standing;

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    rule.mutate(
      { ruling: String(fields.get('ruling')), note: String(fields.get('note')), replaces },
      { onSuccess: onDone },
    );
  }

  return (
    <form onSubmit={submit} className="space-y-3">
      <fieldset aria-label={t('outcome')} className="flex flex-wrap gap-2">
        {RULINGS.filter((ruling) => ruling !== standing).map((ruling) => (
          <label
            key={ruling}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-md border px-3 has-checked:border-primary"
          >
            <input type="radio" name="ruling" value={ruling} required className="accent-primary" />
            {answers[ruling]}
          </label>
        ))}
      </fieldset>
      <TextField name="note" label={t(replaces ? 'why' : 'note')} required={Boolean(replaces)} maxLength={2000} />
      <p className="text-muted-foreground text-xs">{t('hint')}</p>
      {rule.error && <ErrorState error={rule.error} />}
      <DialogFooter>
        <Button type="submit" disabled={rule.isPending}>
          {t('save')}
        </Button>
      </DialogFooter>
    </form>
  );
}

/** Judges an open forecast, or corrects a closed one. */
export function RulingDialog({ forecast, size }: { forecast: Listed; size?: 'sm' }) {
  const t = useTranslations('forecasts.ruling');
  const [isOpen, setOpen] = useState(false);
  const action = t(forecast.status === 'open' ? 'judge' : 'correct');
  return (
    <Dialog open={isOpen} onOpenChange={setOpen}>
      <DialogTrigger asChild>
        <Button variant="outline" size={size} className="relative">
          {action}
        </Button>
      </DialogTrigger>
      <DialogContent>
        <DialogTitle>{action}</DialogTitle>
        <DialogDescription>{forecast.question}</DialogDescription>
        <RulingForm forecast={forecast} onDone={() => setOpen(false)} />
      </DialogContent>
    </Dialog>
  );
}
