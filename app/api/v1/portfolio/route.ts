import { valuationQuery } from '@/lib/finance/portfolio/requests';
import { valuePortfolio } from '@/lib/finance/portfolio/valuation';
import { symbol } from '@/lib/finance/series';
import { route } from '@/lib/http/route';

/** Values your portfolio, with its exposure and risk. */
export const GET = route(
  { query: valuationQuery.extend({ symbol: symbol.optional() }) },
  ({ runtime, user, query, request }) =>
    valuePortfolio(runtime.db, runtime.finance.lookOf(user.id, request.signal), query),
);
