'use client';

import { useQuery } from '@tanstack/react-query';
import { Plug } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { ServerCard } from './server-card';
import { SERVERS, type Server } from './servers-api';

export function ServerList() {
  const t = useTranslations('mcp');
  const servers = useQuery({ queryKey: [SERVERS], queryFn: () => api<Page<Server>>(SERVERS) });
  if (servers.isLoadingError) return <ErrorState error={servers.error} onRetry={servers.refetch} />;
  if (!servers.data) return <Skeleton className="h-28" />;
  if (!servers.data.items.length) return <EmptyState icon={Plug} title={t('empty')} description={t('emptyHint')} />;
  return servers.data.items.map((server) => <ServerCard key={server.name} server={server} />);
}
