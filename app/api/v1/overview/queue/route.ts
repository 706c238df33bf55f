import { route } from '@/lib/http/route';
import { userFilter } from '@/lib/traces/dashboard/filter';
import { readQueue } from '@/lib/traces/dashboard/overview';

export const GET = route(
  { summary: "Gives the queue's depth and its workers.", query: userFilter },
  ({ runtime, user, query }) => readQueue(runtime.db, user, query.user),
);
