'use client';

import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Markdown } from '@/components/ui/markdown';
import type { Answer } from '@/lib/chat/answer';
import type { Call } from '@/lib/chat/calls';
import { CompactionMark, Output, RetryNote, Steered } from './answer-notes';
import { ApprovalCard } from './approval-card';
import { ToolCard } from './tool-card';
import { WorkflowNote } from './workflow-note';

type Part = Answer['parts'][number];

function Reasoning({ text, thinking }: { text: string; thinking: boolean }) {
  const t = useTranslations('chat');
  return (
    <details className="group/reasoning text-muted-foreground">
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

function CallCard({ runId, call }: { runId: string; call: Call }) {
  if (call.approval) return <ApprovalCard runId={runId} call={call} approval={call.approval} />;
  // The checklist by the composer shows what it did.
  if (call.name === 'update_tasks' && !call.error) return null;
  if (call.name === 'workflow') return <WorkflowNote runId={runId} call={call} />;
  return <ToolCard runId={runId} call={call} />;
}

function AnswerPart({ runId, part, last }: { runId: string; part: Part; last: boolean }) {
  switch (part.type) {
    case 'text':
      return (
        <Markdown streaming={part.state === 'streaming'} className="text-[15px]">
          {part.text}
        </Markdown>
      );
    case 'reasoning':
      return <Reasoning text={part.text} thinking={last && part.state === 'streaming'} />;
    case 'data-call':
      return <CallCard runId={runId} call={part.data} />;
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

export function AnswerParts({ runId, parts }: { runId: string; parts: Part[] }) {
  return parts.map((part, index) => (
    <AnswerPart key={index} runId={runId} part={part} last={index === parts.length - 1} />
  ));
}
