import { parseArgs } from 'node:util';
import type { Settings } from '@/lib/base/settings';
import type { BacktestItem } from '@/lib/forecasts/backtests/backtests';
import type { Estimate } from '@/lib/forecasts/backtests/plan';
import { estimateLines, progressLine, scoreLines } from '@/lib/forecasts/backtests/report';
import type { Scores } from '@/lib/forecasts/scoring/scores';
import { follow, listOf } from './batch';
import { type Api, flag, text, withApi } from './client';

const planning = {
  agent: flag,
  model: text,
  data: text,
  symbols: text,
  from: text,
  to: text,
  horizon: text,
  every: text,
};
const options = { ...planning, estimate: flag, resume: text };

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options });
  const { agent, symbols, horizon, every, estimate, resume, ...rest } = values;
  if (resume !== undefined && Object.keys(values).length > 1) throw new Error('--resume takes no other option.');
  const body = JSON.stringify({
    ...rest,
    forecaster: agent ? 'agent' : 'baseline',
    symbols: listOf(symbols),
    horizonDays: horizon && Number(horizon),
    everyDays: every && Number(every),
  });

  async function backtest(api: Api, running: string | undefined) {
    const post = { method: 'POST', body };
    if (resume === undefined) console.log(estimateLines(await api<Estimate>('/backtests/estimate', post)));
    if (estimate) return;
    const path = resume === undefined ? '/backtests' : `/backtests/${encodeURIComponent(resume)}/resume`;
    const { id } = await api<BacktestItem>(path, post);
    let shown = '';
    const { status, error, model, progress } = await follow<BacktestItem>(api, `/backtests/${id}`, (now) => {
      if (progressLine(now) !== shown) console.error(progressLine(now));
      shown = progressLine(now);
    });
    console.log(scoreLines(await api<Scores>(`/calibration?backtestId=${id}`), Boolean(model)));
    console.log(`${running ?? `http://127.0.0.1:${settings.port}`}/calibration?backtestId=${id}`);
    if (!running) console.log('The link opens once `finbayes serve` is running.');
    if (error ?? progress.reason) console.error(error ?? progress.reason);
    if (status === 'completed' && !progress.failed) return;
    console.error(`Questions are left. Go on with: finbayes backtest --resume ${id}`);
    process.exitCode ??= 1;
  }
  await withApi(settings, backtest, { worker: !estimate });
}
