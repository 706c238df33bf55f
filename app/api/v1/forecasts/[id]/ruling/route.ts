import { forecastParams } from '@/lib/forecasts/read';
import { ruleOn, rulingInput } from '@/lib/forecasts/rulings';
import { route } from '@/lib/http/route';

/** Resolves, voids or corrects a forecast. */
export const POST = route({ params: forecastParams, body: rulingInput }, ({ params, body, user, runtime }) =>
  ruleOn(runtime.db, user.id, params.id, body),
);
