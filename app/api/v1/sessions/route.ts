import { route } from '@/lib/http/route';
import { listSessions, sessionFilter } from '@/lib/sessions/sessions';

export const GET = route({ summary: 'Lists your chats.', query: sessionFilter }, ({ runtime, user, query }) =>
  listSessions(runtime.db, user.id, query),
);
