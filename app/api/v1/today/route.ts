import { todayFor } from '@/lib/forecasts/today';
import { route } from '@/lib/http/route';

export const GET = route({}, ({ user, runtime }) => todayFor(runtime.db, user.id));
