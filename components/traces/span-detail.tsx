import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { MarkedAnswer } from '@/components/answer/marked-answer';
import { api } from '@/components/api';
import { Diff } from '@/components/ui/diff';
import { ErrorState } from '@/components/ui/error-state';
import { Markdown } from '@/components/ui/markdown';
import { Skeleton } from '@/components/ui/skeleton';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import type { Replay } from '@/lib/agent/replay/replay';
import type { Run } from '@/lib/log/runs';
import type { TreeNode } from '@/lib/log/tree';
import { descendantsOf, withDescendants } from '@/lib/traces/spans/children';
import { totalsOf } from '@/lib/traces/spans/totals';
import type { ModelSpan, Span } from '@/lib/traces/spans/types';
import { ChildDetail, ChildMetrics } from './child-detail';
import { Elapsed } from './elapsed';
import { Forks } from './fork';
import { Metric, Metrics, UsageMetrics } from './metrics';
import { RequestChanges, WholeRequest } from './request';
import { RouteDetail } from './route-detail';
import { Hint, Section, TextSection, usePortion } from './section';
import { isCommand, SpanName } from './span-name';
import { hasLength } from './span-row';
import { Status, statusOf } from './status';
import { CheckDetail, CompactionDetail, MarkDetail, ModelDetail, ToolDetail, WaitDetail } from './step-details';
import { Transcript } from './transcript';
import { SentBack, TreeTable } from './tree-table';
import { NONE, useFigures } from './use-figures';
import { ValueTree } from './value-tree';

function ReplayReport({ runId }: { runId: string }) {
  const t = useTranslations('traces.replay');
  const { data, error, refetch } = useQuery({
    queryKey: ['traces', 'replay', runId],
    queryFn: ({ signal }) => api<Replay>(`/api/v1/runs/${runId}/replay`, { signal }),
  });
  const { shown, more } = usePortion(data?.differences.length ?? 0, 20, 'entries');
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-12" />;
  return (
    <>
      <p role="status" className="font-medium">
        {t('result', { steps: data.steps, count: data.differences.length })}
      </p>
      <Hint>{t('about')}</Hint>
      {[...data.differences.slice(0, shown).entries()].map(([place, { step, part, name = '', recorded, today }]) => (
        <section key={place} className="space-y-1">
          <h3 className="font-medium text-xs">{t(`parts.${part}`, { step, name })}</h3>
          <Diff before={recorded ?? ''} after={today ?? ''} />
        </section>
      ))}
      {more}
    </>
  );
}

const TABS = ['overview', 'transcript', 'request', 'changes', 'replay', 'json'] as const;
const TAB = parseAsStringLiteral(TABS).withDefault('overview');

type Props = { run: Run; spans: Span[]; tree: TreeNode[]; span: Span; onSelect(id: string): void };

function RunDetail({ run, spans, tree }: Pick<Props, 'run' | 'spans' | 'tree'>) {
  const latest = spans.findLast((span) => span.kind === 'model');
  const command = spans.find(isCommand);
  if (command?.kind === 'tool') return <ToolDetail span={command} />;
  return (
    <>
      <TextSection name="input" text={run.message} />
      <Forks runId={run.id} />
      {run.route && <RouteDetail route={run.route} />}
      <TreeTable nodes={descendantsOf(tree, run.id)} />
      {run.output !== null && (
        <Section name="value" copy={JSON.stringify(run.output)}>
          <ValueTree value={run.output} />
        </Section>
      )}
      {latest?.text && (
        <Section name={run.status === 'completed' ? 'answer' : 'latest'} copy={latest.text}>
          {run.figures.length ? (
            <MarkedAnswer text={latest.text} figures={run.figures} />
          ) : (
            <Markdown streaming={latest.end === null}>{latest.text}</Markdown>
          )}
        </Section>
      )}
    </>
  );
}

function Overview({ run, spans, tree, span, onSelect }: Props) {
  if (span.kind === 'run') return <RunDetail run={run} spans={spans} tree={tree} />;
  if (span.kind === 'child') return <ChildDetail node={span.node} />;
  if (span.kind === 'model') return <ModelDetail runId={run.id} span={span} onSelect={onSelect} />;
  if (span.kind === 'tool') return <ToolDetail span={span} />;
  if (span.kind === 'check') return <CheckDetail figures={span.figures} />;
  if (span.kind === 'compaction') return <CompactionDetail span={span} />;
  return span.kind === 'wait' ? <WaitDetail span={span} /> : <MarkDetail span={span} />;
}

function ModelMetrics({ run, spans, span }: Pick<Props, 'run' | 'spans'> & { span: ModelSpan }) {
  // The run's row names its last model, which is this attempt's only if the run never changed it.
  const changed = spans.some((other) => other.kind === 'model' && other.model);
  return (
    <>
      <UsageMetrics totals={totalsOf([span])} />
      <Metric name="model">{(changed ? span.model : run.model) ?? NONE}</Metric>
      {span.reply && <Metric name="finishReason">{span.reply.finishReason}</Metric>}
    </>
  );
}

function Events({ span }: { span: Span }) {
  return <TextSection name="events" code text={JSON.stringify(span.events, null, 2)} first={10_000} />;
}

export function SpanDetail(props: Props) {
  const { run, spans, tree, span } = props;
  const caused = tree.filter(({ callId, parentId }) => callId === span.id || parentId === span.id);
  const t = useTranslations('traces');
  const { duration } = useFigures();
  const [chosen, choose] = useQueryState('tab', TAB);
  const status = statusOf(span);
  const isStep = span.kind === 'model';
  const fits: Partial<Record<(typeof TABS)[number], boolean>> = {
    request: isStep,
    changes: isStep && span.request > 1,
    replay: span.kind === 'run' && Boolean(run.startedAt && run.finishedAt),
  };
  const tabs = TABS.filter((tab) => fits[tab] ?? true);
  return (
    <section aria-label={t('run.detail')} className="@container flex h-full flex-col">
      <div className="flex items-center gap-2 px-4 pt-3">
        <h2 className="min-w-0 text-base">
          <SpanName span={span} />
        </h2>
        {status && <Status status={status} />}
        {span.kind === 'child' && <SentBack node={span.node} />}
      </div>
      <Tabs
        value={tabs.includes(chosen) ? chosen : 'overview'}
        onValueChange={(tab) => choose(TAB.parse(tab))}
        className="flex min-h-0 grow flex-col"
      >
        <TabsList className="shrink-0 overflow-x-auto px-4">
          {tabs.map((tab) => (
            <TabsTrigger key={tab} value={tab}>
              {t(`tab.${tab}`)}
            </TabsTrigger>
          ))}
        </TabsList>
        <TabsContent value="transcript" tabIndex={-1} className="min-h-0 grow p-0 @max-4xl:basis-[50dvh]">
          <Transcript spans={spans} message={run.message} selectedId={span.id} onSelect={props.onSelect} />
        </TabsContent>
        <div
          key={span.id}
          hidden={chosen === 'transcript'}
          className="relative min-h-0 grow overflow-y-auto *:space-y-3 *:px-4 *:pb-4 *:-outline-offset-2"
        >
          <TabsContent value="overview">
            {span.kind !== 'run' && (
              <Metrics>
                <Metric name="start">
                  {span.copied ? NONE : `+${duration(span.start - (spans[0] ?? span).start)}`}
                </Metric>
                <Metric name="duration">
                  {hasLength(span) ? <Elapsed start={span.start} end={span.end} /> : NONE}
                </Metric>
                {span.kind === 'model' && <ModelMetrics run={run} spans={spans} span={span} />}
                {span.kind === 'tool' && <Metric name="callId">{span.id}</Metric>}
                {span.kind === 'child' && <ChildMetrics node={span.node} />}
              </Metrics>
            )}
            <TreeTable nodes={withDescendants(tree, caused)} />
            <Overview {...props} />
          </TabsContent>
          {span.kind === 'model' && (
            <>
              <TabsContent value="request">
                <WholeRequest runId={run.id} n={span.request} />
              </TabsContent>
              <TabsContent value="changes">
                <RequestChanges runId={run.id} n={span.request} />
              </TabsContent>
            </>
          )}
          <TabsContent value="replay">
            <ReplayReport runId={run.id} />
          </TabsContent>
          <TabsContent value="json">
            <Events span={span} />
          </TabsContent>
        </div>
      </Tabs>
    </section>
  );
}
