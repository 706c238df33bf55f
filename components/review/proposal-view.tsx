import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { TryProposal } from '@/components/evals/try-proposal';
import { useServerWords } from '@/components/server-words';
import { Diff } from '@/components/ui/diff';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import { Decision } from './decision';
import { LessonEffect } from './effect';
import { Outcome, Sources, TextLink } from './parts';
import { PROPOSALS, type Proposal, roundUrl } from './review-api';

function History({ proposal: { createdAt, decidedAt, revertedAt, status, roundIds } }: { proposal: Proposal }) {
  const t = useTranslations('review.history');
  const format = useFormatter();
  const at = (time: string) => ({ at: format.dateTime(new Date(time), { dateStyle: 'medium', timeStyle: 'short' }) });
  const deeds = [
    t('proposed', at(createdAt)),
    decidedAt && t(status === 'rejected' ? 'rejected' : 'approved', at(decidedAt)),
    revertedAt && t('reverted', at(revertedAt)),
  ];
  return (
    <p className="flex flex-wrap gap-x-3 text-muted-foreground text-xs">
      {deeds.filter(Boolean).join(' · ')}
      {roundIds.map((id, index) => (
        <TextLink key={id} href={roundUrl(id)}>
          {t(index ? 'again' : 'round')}
        </TextLink>
      ))}
    </p>
  );
}

export function ProposalView({ id }: { id: string }) {
  const t = useTranslations('review');
  const query = useQuery({
    queryKey: [PROPOSALS, id],
    queryFn: () => api<Proposal>(`${PROPOSALS}/${encodeURIComponent(id)}`),
    gcTime: 0,
  });
  const proposal = query.data;
  const inWords = useServerWords();
  const failure = query.error && <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!proposal) return failure || <Skeleton className="h-64" />;
  const { kind, status, target, content, proposedContent, obstacleDetail: obstacle, note, ownerName } = proposal;
  return (
    <article className="min-w-0 space-y-4">
      {failure}
      <header className="space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="wrap-anywhere font-semibold text-base">
            {[t(`kinds.${kind}`), target.name, ownerName].filter(Boolean).join(' · ')}
          </h2>
          <span role="status">
            <Outcome status={status} />
          </span>
        </div>
        <History proposal={proposal} />
      </header>
      <Diff before={target.before} after={content} />
      {kind === 'recalibration' && <p className="text-muted-foreground text-xs">{t('computed')}</p>}
      {obstacle && (
        <p className="wrap-anywhere flex items-center gap-2 rounded-lg border border-warning/30 bg-warning/5 px-3 py-2">
          <TriangleAlert className="text-warning" />
          {t(status === 'pending' ? 'cannotApprove' : 'cannotRevert')} {inWords(obstacle)}
        </p>
      )}
      {proposal.mayDecide && <Decision proposal={proposal} />}
      {proposal.mayDecide && kind !== 'eval_case' && <TryProposal proposal={proposal} />}
      {note && (
        <TitledSection title={t('note')}>
          <p className="wrap-anywhere whitespace-pre-wrap">{note}</p>
        </TitledSection>
      )}
      {proposedContent && (
        <TitledSection title={t('edited')}>
          <Diff before={proposedContent} after={content} />
        </TitledSection>
      )}
      <TitledSection title={t('reason')}>
        <p className="wrap-anywhere whitespace-pre-wrap">{proposal.reason ?? t('wordsDeleted')}</p>
      </TitledSection>
      <TitledSection title={t('evidence')}>
        <Sources sources={proposal.sources} total={proposal.evidence.length} isOwn={!ownerName} />
      </TitledSection>
      {proposal.applied && kind !== 'eval_case' && <LessonEffect proposal={proposal} />}
    </article>
  );
}
