'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { percent } from '@/components/traces/axis';
import { ContextLayers } from '@/components/traces/context-layers';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { PANEL } from '@/components/ui/floating';
import { type ContextUse, totalTokens } from '@/lib/log/events';

/** Compaction begins at half, so a context this full is one that it could not shrink. */
const TIGHT_AT = 0.8;

export function ContextMeter({ use }: { use: ContextUse }) {
  const t = useTranslations('chat.context');
  const fill = totalTokens(use) / use.window;
  const share = useFormatter().number(fill, { style: 'percent', roundingMode: 'ceil' });
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" size="sm" aria-label={t('label', { share })}>
          <span className="h-1.5 w-6 overflow-hidden rounded-full bg-input">
            <span
              className={cn('block h-full', fill < TIGHT_AT ? 'bg-primary' : 'bg-warning')}
              style={{ width: percent(fill, 1) }}
            />
          </span>
          {share}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          side="top"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          aria-label={t('title')}
          className={cn(PANEL, 'w-72 space-y-2 p-3 outline-none')}
        >
          <ContextLayers use={use} />
          <p className="text-muted-foreground text-xs">{t('note')}</p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
