import { ListTree, Target } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ComponentProps } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Proposal } from './review-api';

const LOOKS = {
  pending: 'warning',
  approved: 'success',
  rejected: 'default',
  reverted: 'default',
  running: 'primary',
  proposed: 'success',
  no_change: 'default',
  failed: 'destructive',
  skipped: 'warning',
} as const;

export function Outcome({ status }: { status: keyof typeof LOOKS }) {
  const t = useTranslations('review.status');
  return <Badge variant={LOOKS[status]}>{t(status)}</Badge>;
}

export function TextLink(props: ComponentProps<typeof Link>) {
  return <Link prefetch={false} className="text-primary underline underline-offset-2" {...props} />;
}

type SourcesProps = {
  sources: Proposal['sources'];
  /** How many there were, before any chat was deleted. */
  total?: number;
  /** Only their owner can open them. */
  isOwn: boolean;
};

export function Sources({ sources, total = sources.length, isOwn }: SourcesProps) {
  const t = useTranslations('review');
  return (
    <ul className="space-y-1">
      {sources.map(({ id, kind, title }) => (
        <li key={id} className="flex items-center gap-2 [&>svg]:text-muted-foreground">
          {kind === 'run' ? <ListTree aria-label={t('run')} /> : <Target aria-label={t('forecast')} />}
          <span className="truncate">
            {isOwn ? <TextLink href={`/${kind === 'run' ? 'traces' : 'forecasts'}/${id}`}>{title}</TextLink> : title}
          </span>
        </li>
      ))}
      {total > sources.length && (
        <li className="text-muted-foreground">{t('deleted', { count: total - sources.length })}</li>
      )}
    </ul>
  );
}
