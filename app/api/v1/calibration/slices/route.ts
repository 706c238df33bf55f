import { slicesOf } from '@/lib/forecasts/scoring/calibration';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives the values that the scores can be sliced by.' },
  async ({ user, runtime }) => ({ items: await slicesOf(runtime.db, user.id), next: null }),
);
