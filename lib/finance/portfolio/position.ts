import type { positions } from '@/db/schema/holdings';

export const MAX_POSITIONS = 500;

export type Position = Omit<typeof positions.$inferSelect, 'id' | 'ownerId' | 'createdAt' | 'endedAt'>;

/** An account has one position in each thing. */
export const keyOf = ({ account, kind, symbol }: Pick<Position, 'account' | 'kind' | 'symbol'>): string =>
  JSON.stringify([account, kind, symbol]);
