import { todayFor } from '@/lib/forecasts/today';
import { route } from '@/lib/http/route';

/** Gives what the Today page shows. */
export const GET = route({}, ({ user, runtime }) => todayFor(runtime.db, user.id));
