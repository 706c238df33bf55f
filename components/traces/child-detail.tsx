import { useQuery } from '@tanstack/react-query';
import { CornerLeftUp, ListTree, Network } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { api } from '@/components/api';
import { PlanLines } from '@/components/chat/plan-lines';
import { useServerWords } from '@/components/server-words';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Markdown } from '@/components/ui/markdown';
import { Skeleton } from '@/components/ui/skeleton';
import type { Run } from '@/lib/log/runs';
import type { TreeNode } from '@/lib/log/tree';
import type { ExploreTask, Plan } from '@/lib/log/tree-events';
import { Metric } from './metrics';
import { Hint, Section, Verbatim } from './section';
import { NONE, useFigures } from './use-figures';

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

export function TraceButton({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Button asChild variant="outline" size="sm">
      <Link href={href} prefetch={false}>
        {children}
      </Link>
    </Button>
  );
}

type Place = Pick<TreeNode, 'parentId' | 'callId'>;

/** The Router has no call, so its link leads to the run that asked it. */
function CauseLink({ parentId, callId }: Place) {
  const t = useTranslations('traces.tree');
  return (
    <TraceButton href={`/traces/${parentId}${callId ? `?span=${callId}` : ''}`}>
      <CornerLeftUp />
      {t(callId ? 'cause' : 'parent')}
    </TraceButton>
  );
}

/** From a child's own trace to the runs above it. */
export function Ancestry({ rootId, parentId, callId }: Place & { rootId: string }) {
  const t = useTranslations('traces.tree');
  return (
    <nav aria-label={t('above')} className="flex flex-wrap gap-2">
      {callId && <CauseLink parentId={parentId} callId={callId} />}
      <CauseLink parentId={parentId} callId={null} />
      {rootId !== parentId && (
        <TraceButton href={`/traces/${rootId}`}>
          <Network />
          {t('root')}
        </TraceButton>
      )}
    </nav>
  );
}

export function ChildMetrics({ node: { model, steps, usage } }: { node: TreeNode }) {
  const { count, spent } = useFigures();
  return (
    <>
      <Metric name="steps">{count(steps)}</Metric>
      <Metric name="inputTokens">{count(usage.inputTokens || null)}</Metric>
      <Metric name="outputTokens">{count(usage.outputTokens || null)}</Metric>
      <Metric name="cost">{spent(usage)}</Metric>
      <Metric name="model">{model ?? NONE}</Metric>
    </>
  );
}

export function ChildDetail({ node }: { node: TreeNode }) {
  const t = useTranslations('traces.tree');
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <TraceButton href={`/traces/${node.id}`}>
          <ListTree />
          {t('open')}
        </TraceButton>
        <CauseLink {...node} />
      </div>
      {node.critical && <Hint>{t('criticalHint')}</Hint>}
      <Section name="task">
        <Verbatim text={node.title} />
      </Section>
      <Section name="result">
        <ChildResult node={node} />
      </Section>
    </>
  );
}
