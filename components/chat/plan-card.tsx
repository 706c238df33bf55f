'use client';

import { ChevronRight, ClipboardCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { ErrorState } from '@/components/ui/error-state';
import type { PlanRevision } from '@/lib/chat/calls';
import { ApprovalOutcome, type Deciding, NoteField, useDecide } from './approval-card';
import { PlanLines } from './plan-lines';

function PlanForm({ form }: { form: Deciding }) {
  const { draft, decide, locked, error } = form;
  const t = useTranslations('chat.plan');
  const hasNote = Boolean(draft.trim());
  const revise = () => !locked && hasNote && decide({ decision: 'revise', note: draft });
  return (
    <>
      <NoteField label={t('note')} form={form} onSend={revise} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button variant="outline" disabled={locked} onClick={() => decide({ decision: 'reject', note: draft })}>
          {t('reject')}
        </Button>
        <Button variant="outline" disabled={locked || !hasNote} onClick={revise}>
          {t('revise')}
        </Button>
        <Button disabled={locked} onClick={() => decide({ decision: 'approve', note: draft })}>
          {t(hasNote ? 'approveWithNote' : 'approve')}
        </Button>
      </div>
      {error && <ErrorState error={error} />}
    </>
  );
}

function Revision({ asked, before, latest }: { asked: PlanRevision; before?: PlanRevision; latest: boolean }) {
  const t = useTranslations();
  const form = useDecide(asked);
  const pending = asked.status === 'pending';
  const title = t('chat.plan.title', { revision: asked.revision });
  const lines = <PlanLines plan={asked.plan} before={before?.plan} />;
  return (
    <fieldset aria-label={title} className={cn('min-w-0 space-y-2 p-3', pending && 'bg-warning/5')}>
      {pending ? (
        <>
          <p className="flex items-center gap-2 font-medium">
            <ClipboardCheck className="text-warning" />
            {title}
          </p>
          <p className="text-muted-foreground">{t('traces.asks.plan')}</p>
          {lines}
          <PlanForm form={form} />
        </>
      ) : (
        <details open={latest} className="group/plan space-y-2">
          <summary className="mb-0 flex items-center gap-2 rounded font-medium group-open/plan:mb-2 [&::-webkit-details-marker]:hidden">
            <ChevronRight className="text-muted-foreground transition-transform group-open/plan:rotate-90" />
            {title}
          </summary>
          {lines}
        </details>
      )}
      <ApprovalOutcome approval={asked} />
      {form.tooLate && (
        <p role="alert" className="text-warning text-xs">
          {t('chat.plan.stale')}
        </p>
      )}
    </fieldset>
  );
}

/** Each revision has its own form, so a decision can only be about the text that stands above it. */
export function PlanCard({ plans }: { plans: PlanRevision[] }) {
  const waits = plans.at(-1)?.status === 'pending';
  return (
    <div className={cn('divide-y overflow-hidden rounded-lg border', waits && 'border-warning/40')}>
      {plans.map((asked, index) => (
        <Revision key={asked.id} asked={asked} before={plans[index - 1]} latest={index === plans.length - 1} />
      ))}
    </div>
  );
}
