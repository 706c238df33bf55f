'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { ContextLayers } from '@/components/traces/context-layers';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { PANEL } from '@/components/ui/floating';
import { type ContextUse, totalTokens } from '@/lib/log/events';

/** Compaction begins at half, so a context this full is one that it could not shrink. */
const TIGHT_AT = 0.8;

const RING = { cx: 8, cy: 8, r: 6, fill: 'none', strokeWidth: 2.5, pathLength: 1 };

export function ContextMeter({ use }: { use: ContextUse }) {
  const t = useTranslations('chat.context');
  const fill = totalTokens(use) / use.window;
  const share = useFormatter().number(fill, { style: 'percent', roundingMode: 'ceil' });
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" size="sm" aria-label={t('label', { share })}>
          <svg aria-hidden="true" viewBox="0 0 16 16" className="-rotate-90">
            <circle {...RING} className="stroke-input" />
            <circle
              {...RING}
              strokeDasharray={`${fill} 1`}
              className={fill < TIGHT_AT ? 'stroke-primary' : 'stroke-warning'}
            />
          </svg>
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
