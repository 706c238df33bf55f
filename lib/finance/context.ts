import type { pricesFor } from './prices';
import type { symbolsFor } from './symbols';

/** What the finance tools are given, besides what every call has. Both already know whose run it is. */
export type FinanceContext = { prices: ReturnType<typeof pricesFor>; symbols: ReturnType<typeof symbolsFor> };
