import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Dialog, DialogContent, DialogDescription, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { FactRow } from './fact-row';
import { type Fact, MEMORIES } from './memory-api';

function Lineage({ id }: { id: number }) {
  const { data, error, refetch } = useQuery({
    queryKey: [MEMORIES, id],
    queryFn: () => api<Page<Fact>>(`${MEMORIES}/${id}/history`),
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-16" />;
  return (
    <ol className="divide-y rounded-lg border">
      {data.items.map((fact) => (
        <FactRow key={fact.id} fact={fact} />
      ))}
    </ol>
  );
}

export function FactHistory({ id }: { id: number }) {
  const t = useTranslations('memory');
  return (
    <Dialog>
      <DialogTrigger asChild>
        <IconButton label={t('history')}>
          <History />
        </IconButton>
      </DialogTrigger>
      <DialogContent className="max-w-xl">
        <DialogTitle>{t('history')}</DialogTitle>
        <DialogDescription>{t('historyHint')}</DialogDescription>
        <Lineage id={id} />
      </DialogContent>
    </Dialog>
  );
}
