import { z } from 'zod';
import { idParams, route } from '@/lib/http/route';

export const PATCH = route(
  { summary: 'Switches an import of prices on or off.', params: idParams, body: z.object({ active: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.finance.imports.setActive(user.id, params.id, body.active),
);

export const DELETE = route(
  { summary: 'Deletes an import of prices.', params: idParams },
  ({ params, user, runtime }) => runtime.finance.imports.remove(user.id, params.id),
);
