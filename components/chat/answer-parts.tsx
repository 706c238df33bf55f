'use client';

import { ChevronRight } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useTranslations } from 'next-intl';
import { AnswerSources } from '@/components/answer/answer-sources';
import { MarkedAnswer } from '@/components/answer/marked-answer';
import { Markdown } from '@/components/ui/markdown';
import { ToolWidget } from '@/components/widgets/tool-widget';
import type { Figure } from '@/db/schema/figures';
import type { Answer } from '@/lib/chat/answer';
import type { Call } from '@/lib/chat/calls';
import { leadingCalls, taskOf } from '@/lib/finance/answer/task';
import { CompactionMark, Output, RetryNote, RouteNote, Steered, WorkflowNote } from './answer-notes';
import { ApprovalCard } from './approval-card';
import { ToolCard } from './tool-card';

const ChildRequestCard = dynamic(async () => (await import('./child-request')).ChildRequestCard, {
  loading: () => null,
});

type Part = Answer['parts'][number];

function Reasoning({ text, thinking }: { text: string; thinking: boolean }) {
  const t = useTranslations('chat');
  return (
    <details className="group/reasoning text-muted-foreground print:hidden">
      <summary className="flex items-center gap-1 rounded hover:text-foreground [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-3.5 transition-transform group-open/reasoning:rotate-90" />
        <span className="shrink-0">{t('reasoning')}</span>
        {thinking && (
          <span className="ml-1 truncate group-open/reasoning:hidden">{text.trim().split('\n').at(-1)}</span>
        )}
      </summary>
      <p className="wrap-anywhere mt-2 ml-1.5 whitespace-pre-wrap border-l pl-3 leading-relaxed">{text.trim()}</p>
    </details>
  );
}

function CallCard({ runId, call, leads }: { runId: string; call: Call; leads: boolean }) {
  if (call.approval) {
    return (
      <ApprovalCard call={call} approval={call.approval}>
        <ToolCard runId={runId} call={call} />
      </ApprovalCard>
    );
  }
  // The checklist by the composer shows what it did.
  if (call.name === 'update_tasks' && !call.error) return null;
  if (call.name === 'workflow') return <WorkflowNote runId={runId} call={call} />;
  return <ToolCard runId={runId} call={call} withoutWidget={leads} />;
}

/** `leading` are the calls whose widgets stand under the answer. `figures` are those of this part's text. */
type PartProps = { runId: string; part: Part; last: boolean; leading: Call[]; figures?: Figure[] };

function AnswerPart({ runId, part, last, leading, figures }: PartProps) {
  switch (part.type) {
    case 'text':
      if (figures) return <MarkedAnswer text={part.text} figures={figures} className="text-[15px]" />;
      return (
        <Markdown streaming={part.state === 'streaming'} className="text-[15px]">
          {part.text}
        </Markdown>
      );
    case 'reasoning':
      return <Reasoning text={part.text} thinking={last && part.state === 'streaming'} />;
    case 'data-call':
      return <CallCard runId={runId} call={part.data} leads={leading.includes(part.data)} />;
    case 'data-figures':
      return (
        <>
          <AnswerSources figures={part.data} />
          {leading.map(({ id, name, output }) => (
            <ToolWidget key={id} name={name} output={output} />
          ))}
        </>
      );
    case 'data-route':
      return <RouteNote route={part.data} />;
    case 'data-request':
      return <ChildRequestCard rootId={runId} request={part.data} />;
    case 'data-retry':
      return <RetryNote retry={part.data} last={last} />;
    case 'data-steer':
      return <Steered text={part.data.text} />;
    case 'data-compaction':
      return <CompactionMark runId={runId} compacted={part.data} />;
    case 'data-output':
      return <Output value={part.data.value} />;
  }
}

export function AnswerParts({ runId, parts, question = '' }: { runId: string; parts: Part[]; question?: string }) {
  const figures = parts.find((part) => part.type === 'data-figures')?.data;
  const calls = parts.flatMap((part) => (part.type === 'data-call' && !part.data.approval ? part.data : []));
  const leading = figures ? leadingCalls(taskOf(question, calls), calls) : [];
  const answer = parts.findLast((part) => part.type === 'text');
  return parts.map((part, index) => (
    <AnswerPart
      key={index}
      runId={runId}
      part={part}
      last={index === parts.length - 1}
      leading={leading}
      figures={part === answer ? figures : undefined}
    />
  ));
}
