'use client';

import { useMutation } from '@tanstack/react-query';
import { Gavel, Tag, ThumbsDown, ThumbsUp } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { api, type Json } from '@/components/api';
import { useApi } from '@/components/queries';
import { useUser } from '@/components/shell/user';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import type { scoresOf } from '@/lib/evals/labels/labels';
import type { Run } from '@/lib/log/runs';
import { POLL_MS } from './evals-api';
import { AgreementNote, MarkLine } from './marks';

type Scores = Json<Awaited<ReturnType<typeof scoresOf>>>;

const isJudging = (scores?: Scores) => scores?.judge?.status === 'queued' || scores?.judge?.status === 'running';

export function Thumb({ isGood, note }: { isGood: boolean; note: string }) {
  const t = useTranslations('evals.thumbs');
  return (
    <p className="wrap-anywhere flex items-center gap-1.5 text-xs">
      {isGood ? <ThumbsUp className="size-3.5 text-success" /> : <ThumbsDown className="size-3.5 text-destructive" />}
      <span className="shrink-0 font-medium">{t(isGood ? 'good' : 'bad')}</span>
      <span className="text-muted-foreground">{note}</span>
    </p>
  );
}

/** What people and the judge have said of a turn that has ended. */
export function RunScores({ run }: { run: Pick<Run, 'id' | 'role' | 'finishedAt'> }) {
  const t = useTranslations('evals');
  const isAdmin = useUser().role === 'admin';
  const path = `/api/v1/runs/${run.id}`;
  const scores = useApi<Scores>(`${path}/scores`, {
    queryKey: [path, 'scores'],
    enabled: run.role === 'main' && Boolean(run.finishedAt),
    refetchInterval: ({ state }) => isJudging(state.data) && POLL_MS,
  });
  const ask = useMutation({
    mutationFn: () => api(`${path}/judge`, { method: 'POST' }),
    onSuccess: () => scores.refetch(),
  });
  if (!scores.isEnabled) return null;
  const { feedback, labels = [], judge } = scores.data ?? {};
  const error = scores.error ?? ask.error ?? judge?.error;
  return (
    <section aria-label={t('scores')} className="flex flex-wrap items-center gap-x-4 gap-y-1">
      <div className="-ml-2 flex">
        <Button asChild variant="ghost" size="sm">
          <Link href={`/evals/labels?run=${run.id}`} prefetch={false}>
            <Tag />
            {t('labels.one')}
          </Link>
        </Button>
        {isAdmin && !judge?.verdict && (
          <Button
            variant="ghost"
            size="sm"
            disabled={ask.isPending || isJudging(scores.data)}
            onClick={() => ask.mutate()}
          >
            <Gavel />
            {t(isJudging(scores.data) ? 'judge.judging' : 'judge.now')}
          </Button>
        )}
      </div>
      {feedback && <Thumb {...feedback} />}
      {[...labels.entries()].map(([place, { marks, note }]) => (
        <MarkLine key={place} by={t('judge.person')} marks={marks} words={note} />
      ))}
      {judge?.verdict && (
        <>
          <MarkLine by={t('judge.title')} marks={judge.verdict} words={judge.verdict.reason} />
          <AgreementNote overall={judge.overall} />
        </>
      )}
      {error && <ErrorState error={error} />}
    </section>
  );
}
