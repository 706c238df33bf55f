'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { ErrorState } from '@/components/ui/error-state';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import { Skeleton } from '@/components/ui/skeleton';
import { modelsQuery, useSetupChange } from './queries';

export function DefaultModel() {
  const t = useTranslations('setup.settings');
  const { data: models, error, refetch } = useQuery(modelsQuery);
  const choose = useSetupChange((id: string) => api('/api/v1/models/default', { method: 'PUT', json: { id } }));
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!models) return <Skeleton className="h-8" />;

  return (
    <>
      <Select
        value={models.default ?? ''}
        onValueChange={(id) => choose.mutate(id)}
        disabled={models.fixed || !models.items.length}
      >
        <SelectTrigger aria-label={t('default')} className="w-full">
          <SelectValue placeholder={t('noModel')} />
        </SelectTrigger>
        <SelectContent>
          {models.items.map(({ id }) => (
            <SelectItem key={id} value={id}>
              {id}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      {models.fixed && <p className="text-muted-foreground text-xs">{t('fixed')}</p>}
      {models.problemDetail && <ErrorState error={models.problemDetail} />}
      {choose.error && <ErrorState error={choose.error} />}
    </>
  );
}
