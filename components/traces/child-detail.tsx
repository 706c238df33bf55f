import { CornerLeftUp, ListTree, Network } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { TreeNode } from '@/lib/log/tree';
import { ChildResult } from './child-result';
import { Metric } from './metrics';
import { Hint, Section, Verbatim } from './section';
import { NONE, useFigures } from './use-figures';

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
