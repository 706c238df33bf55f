import { z } from 'zod';
import { amount, date, part, rows, words } from './yahoo-values';

const estimate = { avg: amount, low: amount, high: amount, numberOfAnalysts: amount, growth: amount };
const holders = part({
  ownershipList: rows({ organization: words, reportDate: date, pctHeld: amount, position: amount, pctChange: amount }),
});

/** The modules of `quoteSummary` that are read. One request brings them all. */
const modules = {
  price: part({
    longName: words,
    shortName: words,
    exchangeName: words,
    quoteType: words,
    currency: words,
    regularMarketPrice: amount,
    regularMarketTime: amount,
    marketCap: amount,
  }),
  quoteType: part({ timeZoneFullName: words }),
  assetProfile: part({
    longBusinessSummary: words,
    sector: words,
    industry: words,
    industryKey: words,
    country: words,
    website: words,
    fullTimeEmployees: amount,
    companyOfficers: rows({ name: words, title: words }),
  }),
  summaryDetail: part({
    trailingPE: amount,
    forwardPE: amount,
    dividendYield: amount,
    beta: amount,
    totalAssets: amount,
  }),
  defaultKeyStatistics: part({ sharesOutstanding: amount, shortPercentOfFloat: amount, dateShortInterest: date }),
  financialData: part({
    financialCurrency: words,
    targetMeanPrice: amount,
    targetLowPrice: amount,
    targetHighPrice: amount,
    numberOfAnalystOpinions: amount,
  }),
  fundProfile: part({
    family: words,
    categoryName: words,
    feesExpensesInvestment: part({ annualReportExpenseRatio: amount }),
  }),
  topHoldings: part({
    holdings: rows({ symbol: words, holdingName: words, holdingPercent: amount }),
    sectorWeightings: z.array(z.record(z.string(), amount)).catch([]),
  }),
  calendarEvents: part({
    earnings: part({ earningsDate: z.array(amount).catch([]), isEarningsDateEstimate: z.boolean().nullish() }),
    exDividendDate: date,
  }),
  earningsHistory: part({
    history: rows({ quarter: date, epsActual: amount, epsEstimate: amount, surprisePercent: amount, currency: words }),
  }),
  earningsTrend: part({
    trend: rows({
      period: words,
      endDate: words,
      earningsEstimate: part({ ...estimate, earningsCurrency: words }),
      revenueEstimate: part({ ...estimate, revenueCurrency: words }),
      epsTrend: part({ '30daysAgo': amount, '90daysAgo': amount }),
    }),
  }),
  recommendationTrend: part({
    trend: rows({ period: words, strongBuy: amount, buy: amount, hold: amount, sell: amount, strongSell: amount }),
  }),
  majorHoldersBreakdown: part({ insidersPercentHeld: amount, institutionsPercentHeld: amount }),
  institutionOwnership: holders,
  fundOwnership: holders,
  insiderTransactions: part({
    transactions: rows({
      startDate: date,
      filerName: words,
      filerRelation: words,
      transactionText: words,
      shares: amount,
      value: amount,
    }),
  }),
};

const summary = z.object(modules);

export const MODULES = Object.keys(modules);
export const summaryAnswer = z.object({ quoteSummary: z.object({ result: z.array(summary).nullish() }) });
