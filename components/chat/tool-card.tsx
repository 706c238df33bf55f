'use client';

import { Check, ChevronRight, CircleAlert, CircleDashed, CircleSlash, LoaderCircle } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { memo, useState } from 'react';
import { useFigures } from '@/components/traces/use-figures';
import { cn } from '@/components/ui/cn';
import { ToolWidget } from '@/components/widgets/tool-widget';
import type { Call } from '@/lib/chat/answer';
import { cut } from '@/lib/text';
import { useToolLabel } from './use-tool-label';

const SHOWN_CHARACTERS = 4000;

const ICONS = {
  waiting: <CircleDashed className="text-muted-foreground" />,
  running: <LoaderCircle className="text-primary motion-safe:animate-spin" />,
  background: <LoaderCircle className="text-muted-foreground motion-safe:animate-spin" />,
  ok: <Check className="text-success" />,
  error: <CircleAlert className="text-destructive" />,
  interrupted: <CircleAlert className="text-warning" />,
  skipped: <CircleSlash className="text-muted-foreground" />,
  denied: <CircleSlash className="text-muted-foreground" />,
};

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

const summarize = (input: unknown) =>
  (input instanceof Object ? Object.values(input) : [input]).map(asText).join(' · ');

/** An output that is one number has no widget, and shows in the row. */
function Result({ output }: { output: unknown }) {
  const format = useFormatter();
  const result = output instanceof Object && 'result' in output ? output.result : undefined;
  if (typeof result !== 'number') return null;
  const notation = Math.abs(Math.log10(Math.abs(result) || 1)) > 15 ? 'scientific' : 'standard';
  return <span className="font-medium">= {format.number(result, { notation, maximumSignificantDigits: 15 })}</span>;
}

function Raw({ label, value }: { label: string; value: unknown }) {
  const t = useTranslations('chat');
  const text = JSON.stringify(value ?? null, null, 2);
  return (
    <div className="space-y-1 border-t px-3 py-2 text-xs">
      <p className="text-muted-foreground">{label}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <pre tabIndex={0} className="wrap-anywhere max-h-56 overflow-y-auto whitespace-pre-wrap">
        {cut(text, SHOWN_CHARACTERS)}
      </pre>
      {text.length > SHOWN_CHARACTERS && <p className="text-muted-foreground">{t('restInTrace')}</p>}
    </div>
  );
}

function Row({ call }: { call: Call }) {
  const t = useTranslations('chat');
  const label = useToolLabel()(call.name);
  const { duration } = useFigures();
  const [open, setOpen] = useState(false);
  return (
    <div className="rounded-lg border bg-muted/40">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-9 w-full items-center gap-2 whitespace-nowrap rounded-lg px-3 text-left"
      >
        {ICONS[call.status]}
        <span className="max-w-1/2 shrink-0 truncate font-medium">{label}</span>
        <span className="min-w-0 truncate text-muted-foreground">{summarize(call.input)}</span>
        {call.status === 'ok' && <Result output={call.output} />}
        <span className="flex-1" />
        <span className={cn('text-muted-foreground text-xs', call.status === 'ok' && 'sr-only')}>
          {t(`call.${call.status}`)}
        </span>
        {call.ms !== undefined && <span className="text-muted-foreground text-xs">{duration(call.ms)}</span>}
        <ChevronRight className={cn('size-3.5 text-muted-foreground transition-transform', open && 'rotate-90')} />
      </button>
      {open && <Raw label={t('input')} value={call.input} />}
      {open && call.status === 'ok' && <Raw label={t('output')} value={call.output} />}
      {'error' in call && <p className="wrap-anywhere border-t px-3 py-2 text-muted-foreground">{call.error}</p>}
    </div>
  );
}

export const ToolCard = memo(function ToolCard({ call }: { call: Call }) {
  return (
    <div data-tool={call.name} className="space-y-1.5">
      <Row call={call} />
      {call.status === 'ok' && <ToolWidget name={call.name} output={call.output} />}
    </div>
  );
});
