import { sql } from 'drizzle-orm';
import { boolean, date, doublePrecision, index, json, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';

/** A change ends one row and adds another, so a past day still sees what stood then. */
const version = () => ({
  id: uuid().primaryKey().defaultRandom(),
  ownerId: owner(),
  createdAt: instant().notNull().defaultNow(),
  endedAt: instant(),
});

export const positions = pgTable(
  'positions',
  {
    ...version(),
    account: text().notNull(),
    /** The symbol of cash is its currency. `other` has no ticker, as an option or a bond. */
    kind: text().$type<'security' | 'cash' | 'other'>().notNull(),
    symbol: text().notNull(),
    name: text(),
    /** In the shares of `heldOn`. Negative for a short position or a debt. */
    quantity: doublePrecision().notNull(),
    heldOn: date().notNull(),
    /** Paid for the whole position, or received for a short one. */
    cost: doublePrecision(),
    /** Of `cost` and `statedValue`. Null stands for the listing's own. */
    currency: text(),
    /** What the imported file said that it was worth. */
    statedValue: doublePrecision(),
    /** A model stored it, so its quantity and cost are no source for a figure. */
    byModel: boolean().notNull().default(false),
  },
  (table) => [
    index().on(table.ownerId),
    uniqueIndex().on(table.ownerId, table.account, table.kind, table.symbol).where(sql`${table.endedAt} is null`),
  ],
);

/** `value` is a price as it was quoted on `setOn`. */
type Condition = { op: 'above' | 'below'; value: number; setOn: string };

export const watches = pgTable(
  'watches',
  {
    ...version(),
    symbol: text().notNull(),
    thesis: text().notNull(),
    /** What would show the thesis to be wrong, in words. */
    disproof: text().notNull(),
    /** The part of that which code can check. */
    condition: json().$type<Condition>(),
    addedOn: date().notNull(),
  },
  (table) => [
    index().on(table.ownerId),
    uniqueIndex().on(table.ownerId, table.symbol).where(sql`${table.endedAt} is null`),
  ],
);
