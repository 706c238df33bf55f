import { z } from 'zod';
import { answersQuery, pastAnswers } from '@/lib/finance/past-answers';
import { symbol } from '@/lib/finance/series';
import { route } from '@/lib/http/route';

/** Lists your past answers about a symbol. */
export const GET = route({ params: z.object({ symbol }), query: answersQuery }, ({ runtime, user, params, query }) =>
  pastAnswers(runtime.db, user.id, params.symbol, query),
);
