import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discountedCashFlow, impliedGrowth, sensitivity } from './dcf';

const base = {
  cashFlow: 100,
  growth: 0.1,
  years: 3,
  fadeYears: 3,
  terminalGrowth: 0.02,
  discountRate: 0.09,
  netDebt: 200,
  shares: 10,
};

test("growth fades in equal steps, and the value equals numpy-financial's npv of those flows", () => {
  const { flows, perShare } = discountedCashFlow(base);
  const expected = [110, 121, 133.1, 143.748, 152.37288, 158.4677952];
  expect(flows.map(({ cashFlow }) => cashFlow)).toEqual(expected.map((flow) => expect.closeTo(flow, 6)));
  expect(perShare).toBeCloseTo(177.7736296, 6);
});

test("with one growth for ever, the value is Gordon's", () => {
  expect(discountedCashFlow({ ...base, growth: 0.02 }).enterpriseValue).toBeCloseTo(102 / 0.07, 6);
});

test('the table has the value at its centre, and nothing where the discount rate nears the growth', () => {
  const close = { ...base, discountRate: 0.05 };
  const { rows } = sensitivity(close);
  expect(rows[2].perShare[2]).toBe(discountedCashFlow(close).perShare);
  expect(rows[0].perShare.map((value) => value !== null)).toEqual([true, true, true, false, false]);
});

test('the reverse DCF finds the growth that a value came from', () => {
  const property = fc.property(fc.integer({ min: -50, max: 150 }), fc.integer({ min: 4, max: 30 }), (growth, rate) => {
    const assumptions = { ...base, growth: growth / 100, discountRate: rate / 100 };
    expect(impliedGrowth(assumptions, discountedCashFlow(assumptions).perShare)).toBeCloseTo(growth / 100, 6);
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
  expect([impliedGrowth(base, 1e9), impliedGrowth({ ...base, netDebt: -1000 }, 50)]).toEqual([null, null]);
});
