import { z } from 'zod';
import { idParams, route } from '@/lib/http/route';
import { triggerInput } from '@/lib/triggers/input';
import { findTrigger, presentTrigger } from '@/lib/triggers/read';

export const GET = route({ summary: 'Gives a trigger.', params: idParams }, ({ params, user, runtime }) =>
  findTrigger(runtime.db, user.id, params.id).then(presentTrigger),
);

export const PUT = route(
  { summary: "Replaces a trigger's settings.", params: idParams, body: triggerInput },
  ({ params, body, user, runtime }) => runtime.triggers.replace(user.id, params.id, body),
);

export const PATCH = route(
  { summary: 'Pauses or resumes a trigger.', params: idParams, body: z.strictObject({ paused: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.triggers.pause(user.id, params.id, body.paused),
);

export const DELETE = route(
  { summary: 'Deletes a trigger and stops its run.', params: idParams },
  ({ params, user, runtime }) => runtime.triggers.remove(user.id, params.id),
);
