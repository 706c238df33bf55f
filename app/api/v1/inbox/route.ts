import { route } from '@/lib/http/route';
import { countUnread, inboxFilter, listInbox } from '@/lib/triggers/results';

/** Lists triggers' results, newest first, and counts the unread. */
export const GET = route({ query: inboxFilter }, async ({ query, user, runtime: { db } }) => ({
  ...(await listInbox(db, user.id, query)),
  ...(await countUnread(db, user.id)),
}));
