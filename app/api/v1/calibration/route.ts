import { calibrationOf, slice } from '@/lib/forecasts/scoring/calibration';
import { route } from '@/lib/http/route';

/** Scores your resolved forecasts. */
export const GET = route({ query: slice }, ({ query, user, runtime }) => calibrationOf(runtime.db, user.id, query));
