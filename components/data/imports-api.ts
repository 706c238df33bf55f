import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Json } from '@/components/api';
import type { PriceImports } from '@/lib/finance/imports/price-imports';

export const IMPORTS = '/api/v1/imports/prices';

export type Imported = Json<Awaited<ReturnType<PriceImports['add']>>>;
export type Version = Json<Awaited<ReturnType<PriceImports['setActive']>>>;

/** A change to the imports, which stays pending until the list shows it. */
export function useImportsChange<Input, Result>(mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: [IMPORTS] }) });
}
