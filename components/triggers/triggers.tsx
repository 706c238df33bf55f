'use client';

import { AlarmClock, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Screen } from '@/components/ui/screen';
import { TriggerDialog } from './trigger-dialog';
import { TriggerRow } from './trigger-row';
import { ownZone, TRIGGERS, type Trigger, useChange, useTriggers, type WithSecret } from './triggers-api';

const PRESETS = [
  { name: 'brief', input: { cron: '0 8 * * 1-5' }, is: ({ prompt }: Trigger) => prompt.includes('morning-brief') },
  { name: 'forecasts', input: { cron: '0 7 * * 1', forEach: 'watchlist' }, is: ({ forEach }: Trigger) => forEach },
] as const;

/** Each is offered until the user has one like it. */
function Presets({ triggers }: { triggers: Trigger[] }) {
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

export function Triggers() {
  const t = useTranslations('triggers');
  const query = useTriggers();
  const [openId, setOpenId] = useQueryState('id');
  // Only the answer that adds a webhook has its secret.
  const [secrets, setSecrets] = useState<Record<string, string | undefined>>({});
  function onAdded({ id, secret }: WithSecret) {
    setSecrets({ ...secrets, [id]: secret });
    setOpenId(id);
  }
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('about')}>
        <TriggerDialog onSaved={onAdded}>
          <Button>
            <Plus />
            {t('add')}
          </Button>
        </TriggerDialog>
      </PageHeader>
      <QueryStatus query={query} skeleton="h-48" />
      <ul aria-label={t('title')} className="divide-y rounded-lg border bg-card empty:hidden">
        {query.data?.items.map((trigger) => (
          <TriggerRow
            key={trigger.id}
            trigger={{ ...trigger, secret: secrets[trigger.id] }}
            isOpen={trigger.id === openId}
            setOpen={(open) => setOpenId(open ? trigger.id : null)}
          />
        ))}
      </ul>
      {query.data?.items.length === 0 && <EmptyState icon={AlarmClock} title={t('none')} description={t('noneHint')} />}
      {query.data && <Presets triggers={query.data.items} />}
    </Screen>
  );
}
