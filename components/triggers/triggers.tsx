'use client';

import { AlarmClock, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { Presets } from './presets';
import { TriggerDialog } from './trigger-dialog';
import { TriggerRow } from './trigger-row';
import { useTriggers, type WithSecret } from './triggers-api';

export function Triggers() {
  const t = useTranslations('triggers');
  const { data, error, isPending, refetch } = useTriggers();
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
      {isPending && <Skeleton className="h-48" />}
      {error && <ErrorState error={error} onRetry={refetch} />}
      <ul aria-label={t('title')} className="divide-y rounded-lg border bg-card empty:hidden">
        {data?.items.map((trigger) => (
          <TriggerRow
            key={trigger.id}
            trigger={{ ...trigger, secret: secrets[trigger.id] }}
            isOpen={trigger.id === openId}
            setOpen={(open) => setOpenId(open ? trigger.id : null)}
          />
        ))}
      </ul>
      {data?.items.length === 0 && <EmptyState icon={AlarmClock} title={t('none')} description={t('noneHint')} />}
      {data && <Presets triggers={data.items} />}
    </Screen>
  );
}
