import { customType, timestamp } from 'drizzle-orm/pg-core';

/** To the millisecond, as JavaScript has it, so that a time read from a row compares equal in a cursor. */
export const instant = () => timestamp({ withTimezone: true, precision: 3 });

/** JSON that may be a bare string. Drizzle's own `json` parses a string once more, and turns "123" into 123. */
export const anyJson = customType<{ data: unknown }>({
  dataType: () => 'json',
  toDriver: (value) => JSON.stringify(value),
});
