import { ruleOn, rulingInput } from '@/lib/forecasts/edits';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Resolves, voids or corrects a forecast.', params: idParams, body: rulingInput },
  ({ params, body, user, runtime }) => ruleOn(runtime.db, user.id, params.id, body),
);
