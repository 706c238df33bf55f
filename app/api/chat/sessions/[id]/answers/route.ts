import { z } from 'zod';
import { readAnswers } from '@/lib/chat/stream';
import { idParams, route } from '@/lib/http/route';

const query = z.object({ before: z.coerce.number().int().min(0).optional() });

export const GET = route({ params: idParams, query }, ({ runtime, user, params, query }) =>
  readAnswers(runtime.db, user.id, params.id, query.before),
);
