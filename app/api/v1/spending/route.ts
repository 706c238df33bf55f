import { readSpending } from '@/lib/agent/budget/daily-limit';
import { route } from '@/lib/http/route';

export const GET = route({ summary: "Gives today's spending beside the limits.", role: 'admin' }, ({ runtime }) =>
  readSpending(runtime.db, runtime.settings),
);
