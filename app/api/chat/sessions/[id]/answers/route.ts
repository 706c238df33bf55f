import { z } from 'zod';
import { readAnswers } from '@/lib/chat/history';
import { route } from '@/lib/http/route';
import { sessionParams } from '@/lib/sessions/sessions';

const query = z.object({ before: z.coerce.number().int().min(0).optional() });

export const GET = route({ params: sessionParams, query }, ({ runtime, user, params, query }) =>
  readAnswers(runtime.db, user.id, params.id, query.before),
);
