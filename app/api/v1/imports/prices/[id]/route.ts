import { z } from 'zod';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Switches an import of prices on or off. */
export const PATCH = route(
  { params: idParams, body: z.object({ active: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.finance.imports.setActive(user.id, params.id, body.active),
);

/** Deletes an import of prices. */
export const DELETE = route({ params: idParams }, ({ params, user, runtime }) =>
  runtime.finance.imports.remove(user.id, params.id),
);
