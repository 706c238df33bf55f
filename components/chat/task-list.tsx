'use client';

import { ChevronRight, Circle, CircleCheck, CircleDot } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { cn } from '@/components/ui/cn';
import type { Task } from '@/lib/log/events';

const LOOKS = {
  todo: [Circle, 'text-muted-foreground'],
  doing: [CircleDot, 'text-primary'],
  done: [CircleCheck, 'text-success'],
} as const;

/** The session's task list, or its workflow's steps. It opens while a run works on it, and folds away afterwards. */
export function TaskList({ title, tasks, working }: { title: string; tasks: Task[]; working: boolean }) {
  const t = useTranslations('chat.tasks');
  const done = tasks.filter(({ status }) => status === 'done').length;
  return (
    <details open={working && done < tasks.length} className="group/tasks mb-2 rounded-xl border bg-card">
      <summary className="flex h-9 items-center gap-2 whitespace-nowrap rounded-xl px-3 [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-3.5 text-muted-foreground transition-transform group-open/tasks:rotate-90" />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{title}</span>
        <span className="truncate text-muted-foreground group-open/tasks:hidden">
          {tasks.find(({ status }) => status === 'doing')?.text}
        </span>
        <span className="ml-auto text-muted-foreground text-xs">{t('progress', { done, count: tasks.length })}</span>
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <ul tabIndex={0} aria-label={title} className="max-h-[22dvh] space-y-1 overflow-y-auto px-3 pb-2.5">
        {[...tasks.entries()].map(([place, { text, status }]) => {
          const [Icon, colour] = LOOKS[status];
          return (
            <li key={place} className={cn('wrap-anywhere flex gap-2', status === 'done' && 'text-muted-foreground')}>
              <Icon role="img" aria-label={t(status)} className={cn('mt-0.75 size-3.5', colour)} />
              {text}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
