import { readSpending } from '@/lib/agent/budget/spending';
import { route } from '@/lib/http/route';

/** Gives today's spending beside the limits. */
export const GET = route({ role: 'admin' }, ({ runtime }) => readSpending(runtime.db, runtime.settings));
