import { timestamp } from 'drizzle-orm/pg-core';

/** To the millisecond, as JavaScript has it, so that a time read from a row compares equal in a cursor. */
export const instant = () => timestamp({ withTimezone: true, precision: 3 });
