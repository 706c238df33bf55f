import { route } from '@/lib/http/route';
import { countUnread, inboxFilter, listInbox } from '@/lib/triggers/results';

export const GET = route(
  { summary: "Lists triggers' results, newest first, and counts the unread.", query: inboxFilter },
  async ({ query, user, runtime: { db } }) => ({
    ...(await listInbox(db, user.id, query)),
    ...(await countUnread(db, user.id)),
  }),
);
