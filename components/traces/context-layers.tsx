import { useFormatter, useTranslations } from 'next-intl';
import { type ContextUse, totalTokens } from '@/lib/log/events';
import { percent } from './axis';

const LAYERS = ['resident', 'tools', 'skills', 'memory', 'facts', 'conversation'] as const;

/** A request's tokens by layer. Each bar is that layer's share of the request. */
export function ContextLayers({ use }: { use: ContextUse }) {
  const t = useTranslations('traces.layer');
  const format = useFormatter();
  const used = totalTokens(use);
  return (
    <div className="space-y-2">
      <p>{t('total', { used, window: use.window })}</p>
      <dl className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-1 text-xs">
        {LAYERS.map((layer) => (
          <div key={layer} className="contents">
            <dt className="text-muted-foreground">{t(layer)}</dt>
            <dd aria-hidden className="h-1.5 overflow-hidden rounded-full bg-accent">
              <div className="h-full bg-primary" style={{ width: percent(use[layer], used) }} />
            </dd>
            <dd className="text-right">{format.number(use[layer])}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
