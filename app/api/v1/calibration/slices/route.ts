import { slicesOf } from '@/lib/forecasts/scoring/calibration';
import { route } from '@/lib/http/route';

export const GET = route({}, async ({ user, runtime }) => ({ items: await slicesOf(runtime.db, user.id), next: null }));
