import type { positions } from '@/db/schema/holdings';

export const MAX_POSITIONS = 500;

type Row = typeof positions.$inferSelect;

export type Position = Omit<Row, 'id' | 'ownerId' | 'createdAt' | 'endedAt' | 'byModel'> & { byModel?: boolean };

/** An account has one position in each thing. */
export const keyOf = ({ account, kind, symbol }: Pick<Position, 'account' | 'kind' | 'symbol'>): string =>
  JSON.stringify([account, kind, symbol]);
