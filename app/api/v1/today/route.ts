import { todayFor } from '@/lib/forecasts/today';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Gives what the Today page shows.' }, ({ user, runtime }) =>
  todayFor(runtime.db, user.id),
);
