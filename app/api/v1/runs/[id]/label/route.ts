import { labelInput, saveLabel, toLabel } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';
import { runParams } from '@/lib/log/runs';

/** Gives a run as it is shown for labelling. */
export const GET = route({ params: runParams }, ({ runtime, user, params }) => toLabel(runtime.db, user, params.id));

/** Marks a run against the rubric. */
export const PUT = route({ params: runParams, body: labelInput }, ({ runtime, user, params, body }) =>
  saveLabel(runtime.db, user, params.id, body),
);
