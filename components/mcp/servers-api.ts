import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Json } from '@/components/api';
import type { ShownServer } from '@/lib/agent/mcp/mcp';

export const SERVERS = '/api/v1/mcp-servers';

export type Server = Json<ShownServer>;

/** Stays pending until the list shows the change. */
export function useServersChange<Input = void>(change: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries({ queryKey: [SERVERS] }) });
}
