import { Check, CircleAlert, CircleDashed, CirclePause, CircleSlash, CircleStop, LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import type { Span } from '@/lib/traces/spans/types';

const LOOKS = {
  queued: ['default', CircleDashed],
  pending: ['default', CircleDashed],
  running: ['primary', LoaderCircle],
  background: ['primary', LoaderCircle],
  waiting: ['warning', CirclePause],
  completed: ['success', Check],
  ok: ['success', Check],
  failed: ['destructive', CircleAlert],
  error: ['destructive', CircleAlert],
  interrupted: ['warning', CircleAlert],
  cancelled: ['default', CircleStop],
  stopped: ['default', CircleStop],
  skipped: ['default', CircleSlash],
  denied: ['warning', CircleSlash],
  approved: ['success', Check],
  answered: ['success', Check],
  rejected: ['warning', CircleSlash],
  revised: ['default', CircleSlash],
  superseded: ['default', CircleSlash],
  expired: ['default', CircleSlash],
} as const;

export function statusOf(span: Span) {
  if (span.kind !== 'wait') return 'status' in span ? span.status : undefined;
  const status = span.approval && (span.decision?.status ?? 'waiting');
  return status === 'approved' && span.approval?.kind === 'question' ? 'answered' : status;
}

type Props = { status: keyof typeof LOOKS; labelClassName?: string };

export function Status({ status, labelClassName }: Props) {
  const t = useTranslations('traces.status');
  const [variant, Icon] = LOOKS[status];
  return (
    <Badge variant={variant}>
      <Icon className={cn(status === 'running' && 'motion-safe:animate-spin')} />
      <span className={labelClassName}>{t(status)}</span>
    </Badge>
  );
}
