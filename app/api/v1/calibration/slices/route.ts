import { slicesOf } from '@/lib/forecasts/scoring/calibration';
import { route } from '@/lib/http/route';

/** Gives the values that the scores can be sliced by. */
export const GET = route({}, async ({ user, runtime }) => ({ items: await slicesOf(runtime.db, user.id), next: null }));
