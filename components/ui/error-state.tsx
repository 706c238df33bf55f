'use client';

import { CircleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { ApiError } from '@/components/api';
import { useServerWords } from '@/components/server-words';
import type { Problem } from '@/i18n/problem';
import { Button } from './button';
import { cn } from './cn';

type Props = { error: Problem; onRetry?: () => unknown; className?: string };

/** A failure with its cause, in the place of what failed or beside the form that did. */
export function ErrorState({ error, onRetry, className }: Props) {
  const t = useTranslations('ui');
  const inWords = useServerWords();
  const unreachable = error instanceof ApiError && error.status === 0;
  return (
    <div
      role="alert"
      className={cn(
        'flex items-center gap-2 rounded-lg border border-destructive/30 bg-destructive/5 px-3 py-2',
        className,
      )}
    >
      <CircleAlert className="text-destructive" />
      <p className="wrap-anywhere min-w-0 flex-1 whitespace-pre-line">
        {unreachable ? t('unreachable') : inWords(error)}
      </p>
      {onRetry && (
        <Button variant="outline" size="sm" onClick={() => onRetry()}>
          {t('tryAgain')}
        </Button>
      )}
    </div>
  );
}
