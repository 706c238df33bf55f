import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { revealed } from '@/lib/base/text';
import { changesFrom } from '@/lib/chat/plan-changes';
import type { Plan } from '@/lib/log/tree-events';

const BADGES = { added: 'success', moved: 'default', removed: 'destructive' } as const;
const PARTS = ['steps', 'acceptance'] as const;

/** A plan whole, marked with how it differs from the one `before`. */
export function PlanLines({ plan, before }: { plan: Plan; before?: Plan }) {
  const t = useTranslations('chat.plan');
  const parts = PARTS.map((part) => ({ part, lines: changesFrom((before ?? plan)[part], plan[part]) }));
  const changed = parts.some(({ lines }) => lines.some(({ change }) => change));
  return (
    <div className="space-y-2">
      {before && !changed && <p className="text-warning">{t('unchanged')}</p>}
      {parts.map(({ part, lines }) => (
        <div key={part} className="space-y-1">
          <p className="font-medium text-muted-foreground text-xs">{t(part)}</p>
          <ol className={cn('space-y-1 pl-6', part === 'steps' ? 'list-decimal' : 'list-disc')}>
            {lines.map(({ text, change }, index) => (
              <li key={index} className={cn('wrap-anywhere whitespace-pre-wrap', change === 'removed' && 'list-none')}>
                <span className={cn(change === 'removed' && 'text-muted-foreground line-through')}>
                  {revealed(text)}
                </span>{' '}
                {change && <Badge variant={BADGES[change]}>{t(change)}</Badge>}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}
