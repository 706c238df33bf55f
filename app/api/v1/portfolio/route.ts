import { valuationQuery } from '@/lib/finance/portfolio/requests';
import { valuePortfolio } from '@/lib/finance/portfolio/valuation';
import { symbol } from '@/lib/finance/series';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Values your portfolio, with its exposure and risk.',
    query: valuationQuery.extend({ symbol: symbol.optional() }),
  },
  ({ runtime, user, query, request }) =>
    valuePortfolio(runtime.db, runtime.finance.portfolioContextFor(user.id, request.signal), query),
);
