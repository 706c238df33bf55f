'use client';

import { Check, CircleSlash, Hand, MessageCircleQuestion } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { cn } from '@/components/ui/cn';
import { ErrorState } from '@/components/ui/error-state';
import type { Asked, Call } from '@/lib/chat/calls';
import { AnswerForm, ApprovalForm } from './approval-forms';
import { ToolCard } from './tool-card';
import { useDecide } from './use-decide';

const OF_A_QUESTION = { approved: 'answered', rejected: 'skipped' } as const;

function Outcome({ approval: { kind, status, note } }: { approval: Asked }) {
  const t = useTranslations('chat.approval.outcome');
  if (status === 'pending') return null;
  const chosen = status === 'approved' || status === 'rejected';
  const Icon = status === 'approved' ? Check : CircleSlash;
  return (
    <p className="flex gap-1.5 text-muted-foreground text-xs">
      <Icon className="mt-0.5 size-3" />
      <span className="shrink-0">{t(kind === 'question' && chosen ? OF_A_QUESTION[status] : status)}</span>
      <span className="wrap-anywhere whitespace-pre-wrap text-foreground">{note}</span>
    </p>
  );
}

/** A call that needs a person: the form while it waits, and what came of it afterwards. */
export function ApprovalCard({ runId, call, approval }: { runId: string; call: Call; approval: Asked }) {
  const t = useTranslations('chat.approval');
  const form = useDecide(approval);
  const pending = approval.status === 'pending';
  // Only a call that fits its tool's schema is put to a person.
  const asked = approval.kind === 'question' ? (call.input as { question: string; options?: string[] }) : undefined;
  const title = t(asked ? 'question' : 'title');
  const Icon = asked ? MessageCircleQuestion : Hand;
  return (
    <div className="space-y-1.5">
      {pending || asked ? (
        <fieldset
          aria-label={title}
          className={cn('min-w-0 space-y-2.5 rounded-lg border p-3', pending && 'border-warning/40 bg-warning/5')}
        >
          <p className="flex items-center gap-2 font-medium">
            <Icon className={pending ? 'text-warning' : 'text-muted-foreground'} />
            {title}
          </p>
          {asked && <p className="wrap-anywhere whitespace-pre-wrap text-[15px]">{asked.question}</p>}
          {asked && pending && <AnswerForm options={asked.options} form={form} />}
          {!asked && <ApprovalForm call={call} reason={approval.reason} form={form} />}
          {pending && form.error && <ErrorState error={form.error} />}
        </fieldset>
      ) : (
        <ToolCard runId={runId} call={call} />
      )}
      <Outcome approval={approval} />
      {form.tooLate && (
        <p role="alert" className="text-warning text-xs">
          {t('tooLate')}
        </p>
      )}
    </div>
  );
}
