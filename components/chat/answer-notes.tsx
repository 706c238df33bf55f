'use client';

import { ArrowRightLeft, CornerDownRight, ListChecks, RotateCw, Telescope } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { useRouteReason } from '@/components/traces/route-detail';
import { Verbatim } from '@/components/traces/section';
import { useFigures } from '@/components/traces/use-figures';
import { Card } from '@/components/ui/card';
import { CopyButton } from '@/components/ui/copy-button';
import type { Route } from '@/db/schema/log';
import type { Compacted, Retry } from '@/lib/chat/answer';
import type { Call } from '@/lib/chat/calls';
import type { WorkflowPlace } from '@/lib/log/events';
import { spanHref } from './call-detail';
import { Bubble } from './question';
import { ToolCard } from './tool-card';

export function RouteNote({ route }: { route: Route }) {
  const t = useTranslations('chat');
  const reasonOf = useRouteReason();
  return (
    <p className="wrap-anywhere flex gap-1.5 text-muted-foreground text-xs">
      <Telescope className="mt-0.5 size-3" />
      {t('routed', { reason: reasonOf(route) })}
    </p>
  );
}

export function RetryNote({ retry, last }: { retry: Retry; last: boolean }) {
  const { inMs, fallback } = retry;
  const cause = useServerWords()(retry.cause);
  const t = useTranslations('chat');
  const { duration } = useFigures();
  function words() {
    if (fallback) return t('fellBack', { model: fallback, cause });
    if (!inMs) return t('retriedAtOnce', { cause });
    return t(last ? 'retrying' : 'retried', { wait: duration(inMs), cause });
  }
  const Icon = fallback ? ArrowRightLeft : RotateCw;
  return (
    <p className="wrap-anywhere flex gap-1.5 text-muted-foreground text-xs">
      <Icon className="mt-0.5 size-3 text-warning" />
      {words()}
    </p>
  );
}

export function Steered({ text }: { text: string }) {
  const t = useTranslations('chat');
  return (
    <div className="flex flex-col items-end gap-1">
      <Bubble text={text} />
      <p className="flex items-center gap-1 text-muted-foreground text-xs">
        <CornerDownRight className="size-3" />
        {t('steered')}
      </p>
    </div>
  );
}

export function CompactionMark({ runId, compacted }: { runId: string; compacted: Compacted }) {
  const t = useTranslations('chat.compacted');
  const { method, tokensBefore: before, tokensAfter: after, spanId } = compacted;
  return (
    <p className="flex items-center gap-3 text-center text-muted-foreground text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
      <Link href={`/traces/${runId}?span=${spanId}`} prefetch={false} className="rounded hover:text-foreground">
        {t(method)} · {t('tokens', { before, after })}
      </Link>
    </p>
  );
}

/** The value that a run with a schema ended with. */
export function Output({ value }: { value: unknown }) {
  const t = useTranslations('chat');
  const json = JSON.stringify(value, null, 2);
  return (
    <Card role="group" aria-label={t('value')} className="px-3 pt-1 pb-3">
      <div className="flex items-center justify-between text-muted-foreground text-xs">
        {t('value')}
        <CopyButton text={json} />
      </div>
      <Verbatim code text={json} />
    </Card>
  );
}

type Progress = Pick<WorkflowPlace, 'name' | 'status' | 'done'> & { steps: number; title?: string };

const isProgress = (output: unknown): output is Progress => output instanceof Object && 'done' in output;

/** A step heads the work that was done for it. A list or an error is an ordinary card. */
export function WorkflowNote({ runId, call }: { runId: string; call: Call }) {
  const t = useTranslations('chat.workflow');
  if (!isProgress(call.output)) return <ToolCard runId={runId} call={call} />;
  const { name, status, done, steps, title = '' } = call.output;
  return (
    <Link
      href={spanHref(runId, call.id)}
      prefetch={false}
      className="flex items-center gap-2 rounded text-muted-foreground text-xs after:h-px after:flex-1 after:bg-border hover:text-foreground"
    >
      <ListChecks className="size-3.5" />
      <span className="truncate">{t(status, { name, step: done + 1, steps, title })}</span>
    </Link>
  );
}
