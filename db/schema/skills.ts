import { boolean, integer, json, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';

export type SkillFile = { path: string; content: string };

/** Each save of a user's skill: the whole folder. */
export const skillVersions = pgTable(
  'skill_versions',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    name: text().notNull(),
    number: integer().notNull(),
    description: text().notNull(),
    files: json().$type<SkillFile[]>().notNull(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [uniqueIndex().on(table.ownerId, table.name, table.number)],
);

/** What a user has under a name. With no version, it is only the switch of a built-in skill. */
export const skills = pgTable(
  'skills',
  {
    ownerId: owner(),
    name: text().notNull(),
    enabled: boolean().notNull().default(true),
    versionId: uuid().references(() => skillVersions.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.ownerId, table.name] })],
);
