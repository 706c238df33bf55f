'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { IconButton } from '@/components/ui/icon-button';
import { useNavigate } from '@/components/unsaved';

/** Steps through the sessions that retries and edits made of one chat. */
export function Versions({ sessionId, versions }: { sessionId: string; versions: string[] }) {
  const t = useTranslations('chat.versions');
  const navigate = useNavigate();
  const index = versions.indexOf(sessionId);
  const goTo = (id?: string) => ({ disabled: !id, onClick: () => navigate(`/chat/${id}`) });
  if (versions.length < 2) return null;
  return (
    <div className="flex shrink-0 items-center gap-0.5 text-muted-foreground text-xs">
      <IconButton label={t('previous')} {...goTo(versions[index - 1])}>
        <ChevronLeft />
      </IconButton>
      {t('position', { number: index + 1, count: versions.length })}
      <IconButton label={t('next')} {...goTo(versions[index + 1])}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}
