import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { PlanLines } from '@/components/chat/plan-lines';
import { useServerWords } from '@/components/server-words';
import { ErrorState } from '@/components/ui/error-state';
import { Markdown } from '@/components/ui/markdown';
import { Skeleton } from '@/components/ui/skeleton';
import type { Run } from '@/lib/log/runs';
import type { TreeNode } from '@/lib/log/tree';
import type { ExploreTask, Plan } from '@/lib/log/tree-events';

/** Whichever of these the role's schema asks for. */
type Reply = Partial<Plan & { tasks: ExploreTask[]; evidence: string[]; reason: string }>;

function Structured({ reply: { steps, acceptance, tasks, evidence, reason } }: { reply: Reply }) {
  if (steps && acceptance) return <PlanLines plan={{ steps, acceptance }} />;
  const lines = tasks?.map(({ question }) => question) ?? evidence ?? [reason];
  return (
    <ul className="wrap-anywhere list-disc space-y-1 pl-5">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

/** What a child ended with. The tree holds only its first words, so the whole is fetched when someone looks. */
export function ChildResult({ node: { id, status, finishedAt, error } }: { node: TreeNode }) {
  const t = useTranslations('traces.tree');
  const inWords = useServerWords();
  const run = useQuery({
    queryKey: ['traces', 'result', id],
    queryFn: ({ signal }) => api<Run>(`/api/v1/runs/${id}`, { signal }),
    enabled: status === 'completed',
    staleTime: 'static',
  });
  if (error) return <p className="wrap-anywhere whitespace-pre-line text-destructive">{inWords(error)}</p>;
  if (run.error) return <ErrorState error={run.error} onRetry={run.refetch} />;
  if (run.isLoading) return <Skeleton />;
  if (run.data?.output) return <Structured reply={run.data.output as Reply} />;
  if (run.data?.answer) return <Markdown>{run.data.answer}</Markdown>;
  return <p className="text-muted-foreground">{t(finishedAt ? 'noResult' : 'noResultYet')}</p>;
}
