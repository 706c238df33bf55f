import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';

export type Page<Item> = { items: Item[]; next: string | null };

export const pageLimit = z.coerce.number().int().min(1).max(500).default(50);

const position = z.tuple([z.iso.datetime(), z.uuid()]);

/** The query of a list that is ordered newest first, by a time and then an id. */
export const newestFirst = z.object({
  limit: pageLimit,
  cursor: z
    .string()
    .transform((text) => Buffer.from(text, 'base64url').toString().split(' '))
    .pipe(position)
    .optional(),
});

export type Position = z.output<typeof position>;

export function olderThan(cursor: Position | undefined, time: PgColumn, id: PgColumn): SQL | undefined {
  return cursor && sql`(${time}, ${id}) < (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`;
}

export const cursorAt = (time: Date, id: string): string =>
  Buffer.from(`${time.toISOString()} ${id}`).toString('base64url');

/** `rows` were read with a limit of one more than `limit`, which shows whether another page follows. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (last: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last && rows.length > limit ? cursorOf(last) : null };
}
