'use client';

import { ChevronRight, RotateCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useFigures } from '@/components/traces/use-figures';
import { Markdown } from '@/components/ui/markdown';
import type { Answer } from '@/lib/chat/answer';
import { ToolCard } from './tool-card';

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

function AnswerPart({ part, last }: { part: Part; last: boolean }) {
  const t = useTranslations('chat');
  const { duration } = useFigures();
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
      return <ToolCard call={part.data} />;
    case 'data-retry':
      return (
        <p className="wrap-anywhere flex gap-1.5 text-muted-foreground text-xs">
          <RotateCw className="mt-0.5 size-3 text-warning" />
          {t(last ? 'retrying' : 'retried', { wait: duration(part.data.inMs), cause: part.data.cause })}
        </p>
      );
  }
}

export function AnswerParts({ parts }: { parts: Part[] }) {
  return parts.map((part, index) => <AnswerPart key={index} part={part} last={index === parts.length - 1} />);
}
