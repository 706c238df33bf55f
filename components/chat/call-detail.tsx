'use client';

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Call } from '@/lib/chat/calls';
import { cut } from '@/lib/text';
import { CallFields } from './call-fields';
import { CALL_ICONS } from './call-icons';
import { fieldsOf, gistOf } from './readable';
import { useToolLabel } from './use-tool-label';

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
