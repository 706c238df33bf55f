import { route } from '@/lib/http/route';
import { listSessions, sessionFilter } from '@/lib/sessions/sessions';

/** Lists your chats. */
export const GET = route({ query: sessionFilter }, ({ runtime, user, query }) =>
  listSessions(runtime.db, user.id, query),
);
