import { z } from 'zod';
import { answersQuery, pastAnswers } from '@/lib/finance/past-answers';
import { symbol } from '@/lib/finance/series';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists your past answers about a symbol.', params: z.object({ symbol }), query: answersQuery },
  ({ runtime, user, params, query }) => pastAnswers(runtime.db, user.id, params.symbol, query),
);
