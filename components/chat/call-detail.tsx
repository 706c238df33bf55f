'use client';

import { Check, CircleAlert, CircleDashed, CircleSlash, ListTree, LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { cut } from '@/lib/base/text';
import type { Call } from '@/lib/chat/calls';
import { fieldsOf, gistOf } from './readable';
import { useToolLabel } from './use-tool-label';

export const CALL_ICONS = {
  waiting: <CircleDashed className="text-muted-foreground" />,
  running: <LoaderCircle className="text-primary motion-safe:animate-spin" />,
  background: <LoaderCircle className="text-muted-foreground motion-safe:animate-spin" />,
  ok: <Check className="text-success" />,
  error: <CircleAlert className="text-destructive" />,
  interrupted: <CircleAlert className="text-warning" />,
  skipped: <CircleSlash className="text-muted-foreground" />,
  denied: <CircleSlash className="text-muted-foreground" />,
};

/** Named texts, exactly as given. */
export function CallFields({ fields }: { fields: [name: string, text: string][] }) {
  return (
    <dl className="space-y-1.5 font-mono text-xs leading-relaxed">
      {fields.map(([name, text]) => (
        <div key={name} className={cn('wrap-anywhere', !text.includes('\n') && 'flex gap-x-3')}>
          <dt className="max-w-1/2 shrink-0 text-muted-foreground empty:hidden">{name}</dt>
          <dd className={cn('min-w-0 whitespace-pre-wrap', text.includes('\n') && 'border-l pl-2')}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

const SHOWN_CHARACTERS = 4000;
const SHOWN_FIELDS = 30;

export const spanHref = (runId: string, callId: string): string => `/traces/${runId}?span=${callId}`;

function Part({ label, whole, children }: { label: string; whole: boolean; children: ReactNode }) {
  const t = useTranslations('chat');
  return (
    <div className="space-y-1 border-t px-3 py-2 text-xs">
      <p className="font-medium text-muted-foreground">{label}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div tabIndex={0} className="relative max-h-56 overflow-y-auto">
        {children}
      </div>
      {!whole && <p className="text-muted-foreground">{t('restInTrace')}</p>}
    </div>
  );
}

function Value({ label, value }: { label: string; value: unknown }) {
  const fields = fieldsOf(value);
  const whole = fields.length <= SHOWN_FIELDS && fields.every(([, text]) => text.length <= SHOWN_CHARACTERS);
  return (
    <Part label={label} whole={whole}>
      <CallFields fields={fields.slice(0, SHOWN_FIELDS).map(([name, text]) => [name, cut(text, SHOWN_CHARACTERS)])} />
    </Part>
  );
}

/** What an open card shows. */
export function CallDetail({ runId, call: { input, inner, output, status } }: { runId: string; call: Call }) {
  const t = useTranslations('chat');
  const labelOf = useToolLabel();
  return (
    <>
      <Value label={t('input')} value={input} />
      {inner && (
        <Part label={t('innerCalls', { count: inner.count })} whole={inner.count === inner.first.length}>
          {inner.first.map((call) => (
            <Link
              key={call.id}
              href={spanHref(runId, call.id)}
              prefetch={false}
              className="flex h-6 items-center gap-2 whitespace-nowrap rounded -outline-offset-2 hover:bg-accent [&_svg]:size-3.5"
            >
              {CALL_ICONS[call.status]}
              {labelOf(call.name)}
              <span className="truncate text-muted-foreground">{cut(gistOf(call.input), 200)}</span>
              <span className="ml-auto text-muted-foreground">{t(`call.${call.status}`)}</span>
            </Link>
          ))}
        </Part>
      )}
      {status === 'ok' && <Value label={t('output')} value={output} />}
    </>
  );
}

/** The icon at the end of a row, which leads to its trace. */
export function InspectLink({ href, label }: { href: string; label: string }) {
  return (
    <Link
      href={href}
      prefetch={false}
      title={label}
      aria-label={label}
      className="flex items-center rounded-lg px-2.5 text-muted-foreground hover:text-foreground"
    >
      <ListTree className="size-3.5" />
    </Link>
  );
}
