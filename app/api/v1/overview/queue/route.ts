import { userFilter } from '@/lib/dashboard/filter';
import { readQueue } from '@/lib/dashboard/overview';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: "Gives the queue's depth and its workers.", query: userFilter },
  ({ runtime, user, query }) => readQueue(runtime.db, user, query.user),
);
