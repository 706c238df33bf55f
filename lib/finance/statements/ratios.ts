import { daysBetween } from '@/lib/base/days';
import { rounded } from '../analytics/statistics';
import { daysOf, isYear } from './facts';
import type { Amounts } from './lines';
import type { Reported } from './periods';

type Maybe = number | undefined;

const plus = (a: Maybe, b: Maybe) => (a === undefined || b === undefined ? undefined : a + b);
const minus = (a: Maybe, b: Maybe) => (a === undefined || b === undefined ? undefined : a - b);

/** A ratio to nothing or to a negative amount has no meaning, and is left out. */
const over = (a: Maybe, b: Maybe) => (a === undefined || b === undefined || b <= 0 ? undefined : rounded(a / b, 4));
const growth = (now: Maybe, before: Maybe) => over(minus(now, before), before);

/** Borrowings, without operating leases. `longTermDebt` includes the part of it that is maturing. */
function debtOf({ totalDebt, noncurrentDebt, currentDebt, maturingDebt, shortTermDebt, longTermDebt }: Amounts): Maybe {
  if (totalDebt !== undefined) return totalDebt;
  const current = currentDebt ?? (maturingDebt ?? 0) + (shortTermDebt ?? 0);
  if (noncurrentDebt !== undefined) return noncurrentDebt + current;
  if (longTermDebt !== undefined) return longTermDebt + (shortTermDebt ?? 0);
  return current || undefined;
}

/** A period as it is shown: its lines, what follows from them, and its growth on the one of `others` a year before. */
export function withRatios({ amounts, derived, firstReported, ...dates }: Reported, others: Reported[]) {
  const { commonIncome, totalDebt, noncurrentDebt, currentDebt, maturingDebt, shortTermDebt, longTermDebt, ...lines } =
    amounts;
  const { revenue, operatingIncome, netIncome, equity } = lines;
  const before = others.find(({ end }) => isYear(daysBetween(end, dates.end)))?.amounts;
  const grossProfit = lines.grossProfit ?? minus(revenue, lines.costOfRevenue);
  const freeCashFlow = minus(lines.operatingCashFlow, lines.capex);
  const debt = debtOf(amounts);
  const returnOn = (line: 'equity' | 'assets') => {
    const [opening = 0, closing = 0] = [before?.[line], lines[line]];
    const hasMeaning = isYear(daysOf(dates)) && opening > 0 && closing > 0;
    return hasMeaning ? over(netIncome, (opening + closing) / 2) : undefined;
  };
  return {
    ...dates,
    ...lines,
    eps: rounded(lines.eps, 4),
    dilutedShares: rounded(lines.dilutedShares, 0),
    sharesOutstanding: rounded(lines.sharesOutstanding, 0),
    grossProfit,
    ebitda: plus(operatingIncome, lines.depreciation),
    freeCashFlow,
    debt,
    revenueGrowth: growth(revenue, before?.revenue),
    epsGrowth: growth(lines.eps, before?.eps),
    grossMargin: over(grossProfit, revenue),
    operatingMargin: over(operatingIncome, revenue),
    netMargin: over(netIncome, revenue),
    freeCashFlowMargin: over(freeCashFlow, revenue),
    taxRate: over(lines.incomeTax, lines.pretaxIncome),
    returnOnEquity: returnOn('equity'),
    returnOnAssets: returnOn('assets'),
    currentRatio: over(lines.currentAssets, lines.currentLiabilities),
    debtToEquity: over(debt, equity),
    derived,
    firstReported,
  };
}

export type Period = ReturnType<typeof withRatios>;
