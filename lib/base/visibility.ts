import { eq, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { users } from '@/db/schema/access';

export type Viewer = Pick<typeof users.$inferSelect, 'id' | 'role'>;

/** The owner whose runs a viewer may open, or null for anyone's. */
export const ownerSeenBy = (viewer: Viewer): string | null => (viewer.role === 'admin' ? null : viewer.id);

/** The condition for what the dashboard shows. An admin sees everyone's, and a member their own. */
export const visibleTo = (viewer: Viewer, owner: PgColumn): SQL | undefined =>
  viewer.role === 'admin' ? undefined : eq(owner, viewer.id);
