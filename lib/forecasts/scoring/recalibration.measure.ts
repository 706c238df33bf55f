// Prints the figures in docs/calibration.md, for the CSV files in the folder that FORECASTS names. Run it with MEASURE=1.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mean } from '@/lib/finance/analytics/statistics';
import { readForecastFile } from '../imports/forecast-file';
import { walkForward } from './walk-forward';

const folder = process.env.FORECASTS ?? '';

function briers(rows) {
  const recalibrated = walkForward(rows);
  const brier = (of) => mean(rows.map((row, index) => (of(row, index) - row.outcome) ** 2));
  return [brier((row) => row.probability), brier((row, index) => recalibrated[index] ?? row.probability)];
}

const sharpened = (rows, times) =>
  rows.map((row) => ({ ...row, probability: 1 / (1 + (1 / row.probability - 1) ** times) }));

test.runIf(folder)(
  'what recalibration costs a record, and wins back once it is made overconfident',
  async () => {
    const figures = {};
    for (const name of readdirSync(folder)) {
      const { forecasts } = await readForecastFile(readFileSync(join(folder, name)));
      const rows = forecasts.filter(({ outcome }) => outcome !== null);
      const [original, kept] = briers(rows);
      figures[name] = { forecasts: rows.length, brier: original.toFixed(4), cost: (kept - original).toFixed(5) };
      for (const times of [1.5, 2, 3]) {
        const [spoilt, repaired] = briers(sharpened(rows, times));
        figures[name][`won back, log-odds × ${times}`] =
          `${Math.round((100 * (spoilt - repaired)) / (spoilt - original))}%`;
      }
    }
    expect(figures).not.toEqual({});
    console.table(figures);
  },
  300_000,
);
