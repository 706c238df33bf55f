import { ChevronRight, Pencil, Play, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Switch } from '@/components/ui/switch';
import type { PriceMemo } from '@/lib/triggers/events';
import { History } from './history';
import { TriggerDialog } from './trigger-dialog';
import { sortOf } from './trigger-form';
import { TRIGGERS, type Trigger, useChange, type WithSecret } from './triggers-api';
import { useWording } from './use-wording';
import { WebhookDetails } from './webhook-details';

/** What it will do next, or why it cannot. */
function Outlook({
  trigger: { status, problemDetail: problem, nextRuns, timezone, event, memo },
}: {
  trigger: Trigger;
}) {
  const t = useTranslations('triggers');
  const inWords = useServerWords();
  const { next } = useWording();
  if (status === 'tripped') return <span className="text-destructive">{t('trippedHint')}</span>;
  if (status === 'paused') return null;
  if (problem) return <span className="text-warning">{t('problem', { problem: inWords(problem) })}</span>;
  if (nextRuns.length > 0) return next(nextRuns, timezone);
  if (event?.type !== 'price' || !memo) return null;
  const { price, date, isPast } = memo as PriceMemo;
  return t(isPast ? 'alreadyPast' : 'lastPrice', { price: String(price), date });
}

type Props = { trigger: WithSecret; isOpen: boolean; setOpen(open: boolean): void };

export function TriggerRow({ trigger, isOpen, setOpen }: Props) {
  const t = useTranslations('triggers');
  const { when } = useWording();
  const [change, remove] = [useChange(), useChange()];
  const { id, name, status, budget } = trigger;
  const path = `${TRIGGERS}/${id}`;
  const sort = sortOf(trigger);
  return (
    <li className="space-y-2.5 px-3 py-2.5">
      <div className="flex flex-wrap items-start justify-end gap-x-3 gap-y-1">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex min-w-0 flex-1 basis-64 gap-2 text-left"
        >
          <ChevronRight className={cn('mt-0.5 shrink-0 text-muted-foreground', isOpen && 'rotate-90')} />
          <span className="wrap-anywhere grid min-w-0 gap-0.5">
            <span className="flex flex-wrap items-center gap-x-2 font-medium">
              {name}
              {(sort === 'heartbeat' || sort === 'watchlist') && <Badge>{t(`badges.${sort}`)}</Badge>}
              {status !== 'active' && <Badge variant="warning">{t('paused')}</Badge>}
            </span>
            <span>{when(trigger)}</span>
            <span className="text-muted-foreground text-xs empty:hidden">
              <Outlook trigger={trigger} />
            </span>
          </span>
        </button>
        <div className="flex items-center gap-1">
          <IconButton
            label={t('runNow')}
            disabled={change.isPending}
            onClick={() => change.mutate({ path: `${path}/run` }, { onSuccess: () => setOpen(true) })}
          >
            <Play />
          </IconButton>
          <TriggerDialog trigger={trigger}>
            <IconButton label={t('edit')}>
              <Pencil />
            </IconButton>
          </TriggerDialog>
          <ConfirmDialog
            title={t('delete')}
            description={t('deleteHint', { name })}
            action={t('delete')}
            onConfirm={() => remove.mutateAsync({ path, method: 'DELETE' })}
          >
            <IconButton label={t('delete')}>
              <Trash2 />
            </IconButton>
          </ConfirmDialog>
          <Switch
            aria-label={t('active')}
            checked={status === 'active'}
            onCheckedChange={(on) => change.mutate({ path, method: 'PATCH', json: { paused: !on } })}
          />
        </div>
      </div>
      {change.error && <ErrorState error={change.error} />}
      {isOpen && (
        <div className="space-y-2.5 sm:pl-6">
          <p className="wrap-anywhere whitespace-pre-wrap rounded-md bg-muted px-3 py-2">{trigger.prompt}</p>
          <p className="text-muted-foreground text-xs">{t('budget', budget)}</p>
          {sort === 'webhook' && <WebhookDetails trigger={trigger} />}
          <History id={id} />
        </div>
      )}
    </li>
  );
}
