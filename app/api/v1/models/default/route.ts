import { z } from 'zod';
import { route } from '@/lib/http/route';

const choice = z.object({ id: z.string().trim().max(320) });

/** Chooses the default model. */
export const PUT = route({ body: choice, role: 'admin' }, ({ runtime, body, user }) =>
  runtime.models.setup.setDefault(body.id, user.id),
);
