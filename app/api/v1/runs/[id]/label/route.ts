import { labelInput, saveLabel, toLabel } from '@/lib/evals/labels/labels';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives a run as it is shown for labelling. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) => toLabel(runtime.db, user, params.id));

/** Marks a run against the rubric. */
export const PUT = route({ params: idParams, body: labelInput }, async ({ runtime, user, params, body }) => {
  await saveLabel(runtime.db, user, params.id, body);
  await runtime.queue.send('judge');
});
