'use client';

import { useQuery } from '@tanstack/react-query';
import { Archive, Brain, LockOpen, Pencil } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Progress } from '@/components/ui/progress';
import { Skeleton } from '@/components/ui/skeleton';
import { EditFact, FactForm } from './fact-form';
import { FactHistory } from './fact-history';
import { FactRow } from './fact-row';
import { type Fact, type Held, MEMORIES, useMemoryChange } from './memory-api';

const NEARLY_FULL = 0.9;

function Fullness({ items, size, capacity }: Held) {
  const t = useTranslations('memory');
  const share = size / capacity;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted-foreground text-xs">
      <Progress value={share * 100} aria-label={t('fullness')} className="w-32" />
      <p>{t('used', { count: items.length, share })}</p>
      {share >= NEARLY_FULL && <p className="text-warning">{t('nearlyFull')}</p>}
    </div>
  );
}

export function Facts() {
  const t = useTranslations('memory');
  const { data, error, isPending, refetch } = useQuery({ queryKey: [MEMORIES], queryFn: () => api<Held>(MEMORIES) });
  const forget = useMemoryChange((id: number) => api(`${MEMORIES}/${id}`, { method: 'DELETE' }));
  const share = useMemoryChange((id: number) => api(`${MEMORIES}/${id}/share`, { method: 'POST' }));
  // Kept here, so that what was typed outlives a row that another tab has changed.
  const [edited, edit] = useState<Fact>();
  return (
    <>
      <FactForm />
      {error && <ErrorState error={error} onRetry={refetch} />}
      {forget.error && <ErrorState error={forget.error} />}
      {isPending && <Skeleton className="h-24" />}
      {data?.items.length === 0 && <EmptyState icon={Brain} title={t('empty')} description={t('emptyHint')} />}
      {data && data.items.length > 0 && (
        <>
          <Fullness {...data} />
          <ul className="divide-y rounded-lg border bg-card">
            {data.items.map((fact) => (
              <FactRow key={fact.id} fact={fact}>
                {fact.privateTo && (
                  <ConfirmDialog
                    title={t('share')}
                    description={t('shareHint')}
                    action={t('share')}
                    variant="default"
                    onConfirm={() => share.mutateAsync(fact.id)}
                  >
                    <IconButton label={t('share')}>
                      <LockOpen />
                    </IconButton>
                  </ConfirmDialog>
                )}
                <FactHistory id={fact.id} />
                <IconButton label={t('edit')} onClick={() => edit(fact)}>
                  <Pencil />
                </IconButton>
                <IconButton label={t('forget')} disabled={forget.isPending} onClick={() => forget.mutate(fact.id)}>
                  <Archive />
                </IconButton>
              </FactRow>
            ))}
          </ul>
        </>
      )}
      {edited && <EditFact fact={edited} onClose={() => edit(undefined)} />}
    </>
  );
}
