import { expect, test } from 'vitest';
import { freshEnvironment } from '@/testing/database';
import { spawnCli } from '@/testing/product-process';

test('with no server and no model, it scores the baseline on the sample', async () => {
  const args = ['backtest', '--symbols', 'ko, AAPL', '--from', '2022-01-03', '--horizon', '14'];
  const { code, output } = await spawnCli(args, await freshEnvironment()).ended;
  expect(output).toContain('50 questions on KO, AAPL, from 2022-01-03 to 2022-12-14');
  expect(output).toMatch(/Forecasts scored: 50\nBrier: 0\.\d{3} \(95%/);
  expect(code).toBe(0);
});
