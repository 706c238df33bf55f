import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atr, bollinger, macd, obvChange, rsi, sma, stochastic } from './indicators';

const candleOf = (close, day) => ({
  close,
  high: close + 1 + (day % 3),
  low: close - 1 - (day % 4),
  volume: 100 + day,
});
const wave = Array.from({ length: 300 }, (_, day) => 100 + 10 * Math.sin(day / 7) + ((day * 37) % 11));

test("the last values equal TA-Lib's", () => {
  const candles = wave.map(candleOf);
  const lists = [
    sma(wave, 20),
    rsi(wave),
    rsi(wave.slice(0, 15)),
    ...Object.values(macd(wave)),
    ...Object.values(bollinger(wave)),
    atr(candles),
    ...Object.values(stochastic(candles)),
    [obvChange(candles.slice(-21))],
  ];
  const expected = [
    101.775486, 47.546658, 56.710585, -3.505684, -2.858684, -0.647, 115.763306, 87.787665, 7.270055, 58.001282,
    32.075055, 2342.0,
  ];
  expect(lists.map((list) => list.at(-1))).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

test('an indicator has no value until it has all its days', () => {
  const firstDays = [(closes) => sma(closes, 20), rsi, (closes) => macd(closes).signal].map((indicator) =>
    wave.findIndex((_, days) => indicator(wave.slice(0, days)).length > 0),
  );
  expect(firstDays).toEqual([20, 15, 34]);
});

test('the oscillators stay from 0 to 100, for flat and negative prices too', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: -3, max: 3 }), { size: 'medium' }),
    fc.nat(9),
    (steps, size) => {
      const closes = steps.map((step) => step * size);
      const { k, d } = stochastic(closes.map((close) => ({ close, high: close, low: close })));
      expect([...rsi(closes), ...k, ...d].filter((value) => !(value >= 0 && value <= 100))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
});
