import type { Json } from '@/components/api';
import type { PriceImports } from '@/lib/finance/imports/price-imports';

export const IMPORTS = '/api/v1/imports/prices';

export type Imported = Json<Awaited<ReturnType<PriceImports['add']>>>;
export type Version = Json<Awaited<ReturnType<PriceImports['setActive']>>>;
