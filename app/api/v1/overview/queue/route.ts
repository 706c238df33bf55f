import { userFilter } from '@/lib/dashboard/filter';
import { readQueue } from '@/lib/dashboard/queue';
import { route } from '@/lib/http/route';

/** Gives the queue's depth and its workers. */
export const GET = route({ query: userFilter }, ({ runtime, user, query }) => readQueue(runtime.db, user, query.user));
