import { z } from 'zod';
import { route } from '@/lib/http/route';

const params = z.object({ id: z.uuid() });

/** Switches an import of prices on or off. */
export const PATCH = route({ params, body: z.object({ active: z.boolean() }) }, ({ params, body, user, runtime }) =>
  runtime.finance.imports.setActive(user.id, params.id, body.active),
);

/** Deletes an import of prices. */
export const DELETE = route({ params }, ({ params, user, runtime }) =>
  runtime.finance.imports.remove(user.id, params.id),
);
