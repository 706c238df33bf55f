import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import type { ModelList } from '@/lib/agent/models/catalog';
import type { Connection } from '@/lib/agent/models/connections';
import type { ProviderStatus } from '@/lib/agent/models/setup';
import type { Page } from '@/lib/base/paging';

export const modelsQuery = queryOptions({ queryKey: ['models'], queryFn: () => api<ModelList>('/api/v1/models') });

/** Under the models' key, so that one invalidation refreshes both. */
export const providersQuery = queryOptions({
  queryKey: ['models', 'providers'],
  queryFn: () => api<Page<ProviderStatus>>('/api/v1/providers'),
});

/** A change to what is set up. It is pending until the lists show it. */
export function useSetupChange<Input = void>(change: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries(modelsQuery), gcTime: 0 });
}

export const useConnect = (provider: string) =>
  useSetupChange((json: Partial<Connection>) => api(`/api/v1/providers/${provider}`, { method: 'PUT', json }));
