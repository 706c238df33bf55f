import { boolean, index, integer, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';

export const files = pgTable(
  'files',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    path: text().notNull(),
    /** The newest, which is the file's content. */
    version: integer().notNull().default(1),
  },
  (table) => [unique().on(table.ownerId, table.path)],
);

export const fileVersions = pgTable(
  'file_versions',
  {
    fileId: uuid()
      .notNull()
      .references(() => files.id, { onDelete: 'cascade' }),
    version: integer().notNull(),
    ownerId: owner(),
    content: text().notNull(),
    bytes: integer().notNull(),
    /** It was written in a session that held outside text, and counts as outside text itself. */
    outsideText: boolean().notNull(),
    /** The run that wrote it, which may have been deleted since. */
    runId: uuid(),
    restoredFrom: integer(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.fileId, table.version] }), index().on(table.ownerId)],
);
