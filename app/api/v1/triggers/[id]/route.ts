import { z } from 'zod';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { triggerInput } from '@/lib/triggers/input';
import { findTrigger, presentTrigger } from '@/lib/triggers/read';

/** Gives a trigger. */
export const GET = route({ params: idParams }, ({ params, user, runtime }) =>
  findTrigger(runtime.db, user.id, params.id).then(presentTrigger),
);

/** Replaces a trigger's settings. */
export const PUT = route({ params: idParams, body: triggerInput }, ({ params, body, user, runtime }) =>
  runtime.triggers.replace(user.id, params.id, body),
);

/** Pauses or resumes a trigger. */
export const PATCH = route(
  { params: idParams, body: z.strictObject({ paused: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.triggers.pause(user.id, params.id, body.paused),
);

/** Deletes a trigger and stops its run. */
export const DELETE = route({ params: idParams }, ({ params, user, runtime }) =>
  runtime.triggers.remove(user.id, params.id),
);
