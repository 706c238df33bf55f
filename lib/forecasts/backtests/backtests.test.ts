import { expect, test, vi } from 'vitest';
import { createConsumer } from '@/lib/queue/consumer';
import { addUser } from '@/testing/database';
import { walk } from '@/testing/forecasts';
import { testRoutes } from '@/testing/routes';
import { calling, never, testRuntime } from '@/testing/runtime';
import { cancelBacktest } from './backtests';

const { runtime, db, model, play, find } = await testRuntime({ worker: false });
const { api } = await testRoutes(runtime);

const post = (path, json?) => api(path, { method: 'POST', body: JSON.stringify(json) });
const forecastsOf = async ({ id }) => (await api(`/forecasts?backtestId=${id}&limit=500`)).items;
const until = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });
const reaches = ({ id }, state) =>
  until(async () => {
    const backtest = await api(`/backtests/${id}`);
    expect(backtest).toMatchObject(state);
    return backtest;
  });
const ended = (backtest) => reaches(backtest, { status: 'completed' });
const BY_AGENT = { forecaster: 'agent', symbols: ['KO'], from: '2020-01-06', to: '2020-04-27' };
const answering = calling(['submit_output', { probability: 0.6, reasoning: 'Drift.' }]);

test('workers that stop and start, two at a time, answer each question once', async () => {
  const backtest = await post('/backtests', { symbols: ['KO', 'AAPL'], from: '2018-01-01', to: '2020-03-23' });
  const [{ stop, runJobs }, other] = [createConsumer(runtime), createConsumer(runtime)];
  await runJobs('tasks');
  await until(async () => expect(await forecastsOf(backtest)).not.toEqual([]));
  await stop();
  expect((await forecastsOf(backtest)).length).toBeLessThan(60);
  await other.runJobs('tasks');
  await runtime.startWorker();
  expect((await ended(backtest)).progress).toMatchObject({ total: 60, answered: 60 });
  await other.stop();
  const made = await forecastsOf(backtest);
  expect([made.length, new Set(made.map(({ symbol, madeOn }) => symbol + madeOn)).size]).toEqual([60, 60]);
  expect(made.filter(({ madeOn }) => madeOn === '2020-02-24').map(({ outcome }) => outcome)).toEqual([0, 0]);
  expect((await api('/calibration?kind=backtest')).count).toBe(60);
  expect((await api('/calibration')).count).toBe(0);
  expect((await post('/tools/track_record', { kind: 'backtest' })).output.count).toBe(0);
});

test('later prices change the outcome and not the probability, and days before the prices are skipped', async () => {
  async function tried(drift) {
    const closes = Object.entries<number>(walk('2020-01-01', '2021-06-01'));
    const rows = closes.map(([day, close]) => [day, day > '2021-01-04' ? close * drift : close]);
    await api('/imports/prices?symbol=ACME', { method: 'POST', body: ['Date,Close', ...rows].join('\n') });
    const backtest = await post('/backtests', {
      data: 'live',
      symbols: ['ACME'],
      from: '2019-12-31',
      to: '2021-01-04',
      everyDays: 185,
    });
    expect((await ended(backtest)).progress).toMatchObject({
      answered: 2,
      skipped: 1,
      reason: 'ACME has no prices by 2019-12-31.',
    });
    return (await forecastsOf(backtest)).find(({ madeOn }) => madeOn === '2021-01-04');
  }
  const [up, down] = [await tried(1.15), await tried(0.85)];
  expect([up.outcome, down.outcome, up.probability]).toEqual([1, 0, down.probability]);
});

test('the agent answers in as-of runs that write nothing themselves', async () => {
  expect(await post('/backtests/estimate', BY_AGENT)).toMatchObject({
    questions: 5,
    tokens: 5 * 33_500,
    cost: null,
    measuredOn: 0,
  });
  const record = ['record_forecast', { question: 'Sneaked in?', probability: 0.5, resolvesOn: '2021-01-01' }];
  play((request) => (JSON.stringify(request).includes('Denied') ? answering : calling(record)));
  const backtest = await ended(await post('/backtests', BY_AGENT));
  const made = await forecastsOf(backtest);
  expect(made).toHaveLength(5);
  for (const forecast of made) {
    expect(forecast).toMatchObject({
      kind: 'backtest',
      probability: 0.6,
      status: 'resolved',
      model: 'custom/scripted',
    });
    expect(await find({ id: forecast.runId })).toMatchObject({ origin: 'backtest', asOf: forecast.madeOn, steps: 2 });
  }
  expect((await api('/forecasts')).items).toEqual([]);
  expect((await api('/sessions')).items).toEqual([]);
  expect((await api(`/calibration?backtestId=${backtest.id}`)).against.baseline.count).toBe(5);
  expect((await post('/backtests/estimate', BY_AGENT)).measuredOn).toBe(5);
});

test('a cancel stops the runs under way, and a resume asks what is left', async () => {
  play(() => never);
  const backtest = await post('/backtests', BY_AGENT);
  await until(() => expect(model.requests).toHaveLength(3));
  await expect(cancelBacktest(runtime, await addUser(db), backtest.id)).rejects.toThrow('no such backtest');
  await post(`/backtests/${backtest.id}/cancel`);
  await until(async () => expect((await api('/runs?status=cancelled')).items).toHaveLength(3));
  play(() => answering);
  await post(`/backtests/${backtest.id}/resume`);
  await ended(backtest);
  expect([model.requests.length, (await forecastsOf(backtest)).length]).toEqual([5, 5]);
  await api(`/backtests/${backtest.id}`, { method: 'DELETE' });
  expect(await forecastsOf(backtest)).toEqual([]);
});

test('a model that keeps failing stops the backtest early, and a resume asks again', async () => {
  play(() => ({ status: 401 }));
  const backtest = await post('/backtests', { ...BY_AGENT, everyDays: 14 });
  const { error, progress } = await reaches(backtest, { status: 'failed' });
  expect([error, progress.failed < progress.total]).toEqual([expect.stringMatching(/key/i), true]);
  await until(async () =>
    expect((await db.raw("select from backtest_questions where status = 'asked'")).rowCount).toBe(0),
  );
  play(() => answering);
  await post(`/backtests/${backtest.id}/resume`);
  expect((await ended(backtest)).progress).toMatchObject({ answered: 9, failed: 0 });
});

test.each([
  [{ symbols: ['NOPE'] }, /the sample has no NOPE/],
  [{ to: '2022-12-20' }, /to: must be 2022-11-30 or earlier/],
  [{ from: '2020-02-01', to: '2020-01-01' }, /from: must be/],
  [{ from: '1995-01-01', everyDays: 1 }, /at most 5000/],
  [{ model: 'custom/scripted' }, /the baseline uses none/],
  [{ forecaster: 'agent', model: 'nobody/x' }, /^model: /],
])('%j is refused before anything starts', (input, cause) => expect(post('/backtests', input)).rejects.toThrow(cause));
