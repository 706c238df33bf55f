import { z } from 'zod';
import { route } from '@/lib/http/route';

const choice = z.object({ id: z.string().trim().max(320) });

export const PUT = route(
  { summary: 'Chooses the default model.', body: choice, role: 'admin' },
  ({ runtime, body, user }) => runtime.models.setup.setDefault(body.id, user.id),
);
