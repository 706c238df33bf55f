'use client';

import { useChat } from '@ai-sdk/react';
import { useQueryClient } from '@tanstack/react-query';
import { DefaultChatTransport } from 'ai';
import { useTranslations } from 'next-intl';
import { useEffect, useState } from 'react';
import { request } from '@/components/api';
import type { Answer } from '@/lib/chat/answer';
import type { Turn } from '@/lib/chat/outline';
import { AnswerFooter, TraceLink } from './answer-footer';
import { AnswerParts } from './answer-parts';
import { isOpen, SESSIONS } from './queries';

const RECONNECT_MS = 1000;

const transport = new DefaultChatTransport<Answer>({ api: '/api/chat/runs', fetch: request });

/** Follows one run. Each connection replays it from the start and replaces what was shown, so nothing is doubled. */
export function LiveAnswer({ turn }: { turn: Turn }) {
  const t = useTranslations('chat');
  const queryClient = useQueryClient();
  const [finished, setFinished] = useState(false);
  const { messages, status, resumeStream } = useChat<Answer>({
    id: turn.id,
    transport,
    resume: true,
    throttle: 50,
    onFinish({ finishReason }) {
      if (!finishReason) return;
      setFinished(true);
      void queryClient.invalidateQueries({ queryKey: SESSIONS });
    },
  });

  const cutOff = !finished && (status === 'error' || (status === 'ready' && messages.length > 0));
  useEffect(() => {
    if (!cutOff) return;
    const timer = setInterval(resumeStream, RECONNECT_MS);
    return () => clearInterval(timer);
  }, [cutOff, resumeStream]);

  const parts = messages[0]?.parts ?? [];
  const done = finished && !isOpen(turn);
  return (
    <>
      <p role="status" className="sr-only">
        {done && t('finished')}
      </p>
      <AnswerParts parts={parts} />
      {done ? (
        <AnswerFooter turn={turn} parts={parts} />
      ) : (
        <div className="flex items-center gap-2 text-muted-foreground text-xs">
          <span className="size-2 rounded-full bg-primary motion-safe:animate-pulse" />
          <span role="status">{t(cutOff ? 'reconnecting' : 'working')}</span>
          <TraceLink runId={turn.id} />
        </div>
      )}
    </>
  );
}
