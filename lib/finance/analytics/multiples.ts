import type { Period } from '../statements/ratios';
import { ratio } from './statistics';

const MOST_EQUITY_OF_LENDER = 1 / 3;

/** A multiple of a loss has no meaning: it would rank the worst business as the cheapest. */
const times = (value: number | undefined, base: number | undefined) =>
  (value ?? 0) > 0 && (base ?? 0) > 0 ? ratio(value, base) : null;

/** Debt less cash and short-term investments. A company that reports no debt is taken to have none. */
export function netDebtOf({ debt = 0, cash, shortTermInvestments = 0 }: Period): number | undefined {
  return cash === undefined ? undefined : debt - cash - shortTermInvestments;
}

/**
 * Banks and insurers do not sort what they own and owe into current and later, and mostly work with other people's
 * money. Their borrowing is their raw material, so they have no enterprise value and no free cash flow.
 */
export function isFinancial({ assets, equity, currentAssets, currentLiabilities }: Period): boolean {
  if (currentAssets !== undefined || currentLiabilities !== undefined) return false;
  return assets !== undefined && equity !== undefined && equity < MOST_EQUITY_OF_LENDER * assets;
}

/** `marketCap` is in the currency of the statements, and `year` is twelve months of them. */
export function multiplesOf(marketCap: number, year: Period) {
  const netDebt = isFinancial(year) ? undefined : netDebtOf(year);
  const enterpriseValue = netDebt === undefined ? undefined : marketCap + netDebt;
  return {
    marketCap,
    enterpriseValue,
    priceToEarnings: times(marketCap, year.netIncome),
    priceToSales: times(marketCap, year.revenue),
    priceToBook: times(marketCap, year.equity),
    evToSales: times(enterpriseValue, year.revenue),
    evToEbitda: times(enterpriseValue, year.ebitda),
    freeCashFlowYield: isFinancial(year) ? null : ratio(year.freeCashFlow, marketCap),
    dividendYield: ratio(year.dividendsPaid, marketCap),
  };
}

/**
 * What a year left for lenders and owners together, with its parts. Pay in shares is a cost, though no cash leaves.
 * Interest is added back where operating cash flow is after it, or taking off the debt would count it twice.
 */
export function cashFlowToFirm(year: Period, isAfterInterest: boolean) {
  const { freeCashFlow, stockCompensation = 0, interestExpense = 0, taxRate = 0 } = year;
  if (freeCashFlow === undefined) return undefined;
  const interestAfterTax = isAfterInterest ? Math.round(interestExpense * (1 - Math.min(Math.max(taxRate, 0), 1))) : 0;
  const parts = { freeCashFlow, stockCompensation, interestAfterTax };
  return { total: freeCashFlow - stockCompensation + interestAfterTax, parts };
}
