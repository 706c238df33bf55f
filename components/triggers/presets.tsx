import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { ownZone, TRIGGERS, type Trigger, useChange } from './triggers-api';

const PRESETS = [
  { name: 'brief', input: { cron: '0 8 * * 1-5' }, is: ({ prompt }: Trigger) => prompt.includes('morning-brief') },
  { name: 'forecasts', input: { cron: '0 7 * * 1', forEach: 'watchlist' }, is: ({ forEach }: Trigger) => forEach },
] as const;

/** Each is offered until the user has one like it. */
export function Presets({ triggers }: { triggers: Trigger[] }) {
  const t = useTranslations('triggers.presets');
  const add = useChange();
  function setUp({ name, input }: (typeof PRESETS)[number]) {
    const words = { name: t(`${name}.name`), prompt: t(`${name}.prompt`) };
    add.mutate({ path: TRIGGERS, json: { ...input, ...words, timezone: ownZone() } });
  }
  return (
    <div className="grid gap-3 empty:hidden sm:grid-cols-2">
      {PRESETS.filter(({ is }) => !triggers.some(is)).map((preset) => (
        <Card key={preset.name} className="flex flex-col items-start gap-1.5">
          <h2 className="font-medium">{t(`${preset.name}.name`)}</h2>
          <p className="mb-1 flex-1 text-muted-foreground">{t(`${preset.name}.about`)}</p>
          <Button variant="outline" size="sm" disabled={add.isPending} onClick={() => setUp(preset)}>
            {t(`${preset.name}.action`)}
          </Button>
        </Card>
      ))}
      {add.error && <ErrorState error={add.error} className="col-span-full" />}
    </div>
  );
}
