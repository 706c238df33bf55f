import { json, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Problem } from '@/i18n/problem';
import { owner } from './access';
import { instant } from './columns';

/** `name` is ours and `remoteName` the server's. A tool with a `problem` is not offered. */
export type McpTool = {
  name: string;
  remoteName: string;
  description: string;
  schema: object;
  problem?: string;
  problemDetail?: Problem;
};

/** For the whole installation. The owner is the admin who saved it. */
export const mcpServers = pgTable('mcp_servers', {
  name: text().primaryKey(),
  ownerId: owner(),
  /** Encrypted. */
  config: text().notNull(),
  /** The server's last list, so that no run waits for the server to start. */
  tools: json().$type<McpTool[]>().notNull().default([]),
  /** New with each change to `config` or `tools`. */
  stamp: uuid().notNull().defaultRandom(),
  /** Why the last contact failed. */
  error: json().$type<Problem>(),
  checkedAt: instant(),
});
