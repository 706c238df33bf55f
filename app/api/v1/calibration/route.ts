import { calibrationOf, slice } from '@/lib/forecasts/scoring/calibration';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Scores your resolved forecasts.', query: slice }, ({ query, user, runtime }) =>
  calibrationOf(runtime.db, user.id, query),
);
