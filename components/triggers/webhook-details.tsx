import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyButton } from '@/components/ui/copy-button';
import { TRIGGERS, useChange, type WithSecret } from './triggers-api';

function Line({ label, text }: { label: string; text: string }) {
  return (
    <p className="flex items-center gap-2">
      <span className="w-14 shrink-0 text-muted-foreground">{label}</span>
      <code className="wrap-anywhere min-w-0">{text}</code>
      <CopyButton text={text} />
    </p>
  );
}

export function WebhookDetails({ trigger }: { trigger: WithSecret }) {
  const t = useTranslations('triggers.webhook');
  const renew = useChange();
  const path = `${TRIGGERS}/${trigger.id}`;
  const secret = renew.data?.secret ?? trigger.secret;
  return (
    <div className="space-y-1 text-xs">
      <Line label={t('address')} text={`${location.origin}/hooks/triggers/${trigger.id}`} />
      {secret && <Line label={t('secret')} text={secret} />}
      <p className="text-muted-foreground">{t(secret ? 'once' : 'how')}</p>
      <ConfirmDialog
        title={t('renew')}
        description={t('renewHint')}
        action={t('renew')}
        onConfirm={() => renew.mutateAsync({ path: `${path}/secret` })}
      >
        <Button variant="outline" size="sm">
          {t('renew')}
        </Button>
      </ConfirmDialog>
    </div>
  );
}
