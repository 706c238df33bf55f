import { pgTable, text } from 'drizzle-orm/pg-core';
import { owner } from './access';

/** What the settings page stored, for the whole installation. The owner is the admin who saved it. */
export const storedSettings = pgTable('settings', {
  name: text().primaryKey(),
  value: text().notNull(),
  ownerId: owner(),
});
