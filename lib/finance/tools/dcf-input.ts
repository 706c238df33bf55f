import { z } from 'zod';
import { symbol } from '../series';

const fraction = (min: number, max: number) => {
  const error = `must be a fraction from ${min} to ${max}, where 0.08 is 8%`;
  return z.number().min(min, error).max(max, error);
};

const amount = z.number().min(-1e18).max(1e18);
const growth = fraction(-0.9, 2);
const discountRate = fraction(0.01, 0.6);
const terminalGrowth = fraction(-0.1, 0.08);

const scenario = z.strictObject({
  name: z.string().min(1).max(40),
  growth: growth.optional(),
  discountRate: discountRate.optional(),
  terminalGrowth: terminalGrowth.optional(),
  cashFlow: amount.optional(),
  probability: fraction(0, 1).optional(),
});

export const dcfInput = z.object({
  symbol: symbol.optional().describe('Fills in cashFlow, netDebt, shares and the price'),
  growth: growth.describe('Yearly, of the cash flow'),
  discountRate: discountRate.describe('Cost of capital'),
  terminalGrowth: terminalGrowth.default(0.025),
  years: z.number().int().min(1).max(30).default(5).describe('At that growth'),
  fadeYears: z.number().int().min(0).max(30).default(5).describe('Then, fading to terminalGrowth'),
  cashFlow: amount.optional().describe("Last year's, unscaled, in the statements' currency"),
  netDebt: amount.optional(),
  shares: amount.min(1).optional(),
  scenarios: z.array(scenario).max(5).default([]).describe('Each changes some of the assumptions'),
});

export type DcfInput = z.output<typeof dcfInput>;
