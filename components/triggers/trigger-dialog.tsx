import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { TriggerFields } from './trigger-fields';
import { inputOf } from './trigger-form';
import { TRIGGERS, type Trigger, useChange, type WithSecret } from './triggers-api';

/** `children` is the button that opens it. */
type Props = { trigger?: Trigger; onSaved?: (saved: WithSecret) => void; children: ReactElement };

export function TriggerDialog({ trigger, onSaved, children }: Props) {
  const t = useTranslations('triggers');
  const { mutateAsync } = useChange();
  const place = trigger ? { path: `${TRIGGERS}/${trigger.id}`, method: 'PUT' } : { path: TRIGGERS };
  return (
    <FormDialog
      trigger={children}
      title={t(trigger ? 'edit' : 'add')}
      description={t('form.about')}
      action={t('form.save')}
      onSubmit={(fields) => mutateAsync({ ...place, json: inputOf(fields, trigger) }).then(onSaved)}
    >
      <TriggerFields trigger={trigger} />
    </FormDialog>
  );
}
