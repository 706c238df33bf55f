import { Check, CircleSlash } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { Asked } from '@/lib/chat/calls';

const OF_A_QUESTION = { approved: 'answered', rejected: 'skipped' } as const;

export function ApprovalOutcome({ approval: { kind, status, note } }: { approval: Asked }) {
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
