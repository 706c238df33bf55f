'use client';

import { Hand, MessageCircleQuestion } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { ErrorState } from '@/components/ui/error-state';
import type { Asked, Call } from '@/lib/chat/calls';
import { AnswerForm, ApprovalForm } from './approval-forms';
import { ApprovalOutcome } from './approval-outcome';
import { useDecide } from './use-decide';

/** `asker` names the child that asks. `children` take the form's place once it is decided. */
type Props = { call: Call; approval: Asked; asker?: ReactNode; children: ReactNode };

/** A call that needs a person: the form while it waits, and what came of it afterwards. */
export function ApprovalCard({ call, approval, asker, children }: Props) {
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
          {asker}
          {asked && <p className="wrap-anywhere whitespace-pre-wrap text-[15px]">{asked.question}</p>}
          {asked && pending && <AnswerForm options={asked.options} form={form} />}
          {!asked && <ApprovalForm call={call} reason={approval.reason} form={form} />}
          {pending && form.error && <ErrorState error={form.error} />}
        </fieldset>
      ) : (
        children
      )}
      <ApprovalOutcome approval={approval} />
      {form.tooLate && (
        <p role="alert" className="text-warning text-xs">
          {t('tooLate')}
        </p>
      )}
    </div>
  );
}
