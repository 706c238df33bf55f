import { expect, test } from 'vitest';
import { dayAfter, today } from '@/lib/base/days';
import { testRoutes } from '@/testing/routes';
import { calling, testRuntime } from '@/testing/runtime';
import { ANSWERS } from './answers';
import { readOpenApi } from './read';

const { runtime, play, ask, ended } = await testRuntime();
const { api, request } = await testRoutes(runtime);

test('each answer that the document describes is what its route gives', async () => {
  const { paths } = await readOpenApi();
  const seen = new Set();
  async function check(operation, id?, body?, query = '') {
    const [method, path] = operation.split(' ');
    const answer = await api(path.replace('{id}', id) + query, { method, body: JSON.stringify(body) });
    expect(ANSWERS[operation].safeParse(answer).error, operation).toBeUndefined();
    expect(answer.items ?? answer.bins, operation).not.toEqual([]);
    expect(Object.values(paths[path][method.toLowerCase()].responses)[0].content).toBeDefined();
    seen.add(operation);
    return answer;
  }

  const daily = { cron: '0 8 * * *', timezone: 'UTC', prompt: 'Brief me' };
  const forecast = { question: 'Will it rain?', probability: 0.3, resolvesOn: dayAfter(today(), 30) };
  play(calling(['record_forecast', forecast]), { text: 'A 30% chance.' });
  const run = await check('POST /runs', '', { message: 'Rain?' });
  await ended(run);
  for (const path of ['/runs', '/runs/{id}', '/runs/{id}/events']) await check(`GET ${path}`, run.id);
  await ended(await check('POST /runs/{id}/fork', run.id, { step: 2 }));

  const [{ id }] = (await check('GET /forecasts')).items;
  await api(`/forecasts/${id}/ruling`, { method: 'POST', body: JSON.stringify({ ruling: 'yes' }) });
  await check('GET /forecasts/{id}', id);
  await check('GET /calibration');

  const round = await check('POST /reviews');
  await ended({ id: round.runId });
  for (const path of ['/reviews', '/reviews/{id}']) await check(`GET ${path}`, round.id);

  const trigger = await check('POST /triggers', '', daily);
  for (const path of ['/triggers', '/triggers/{id}']) await check(`GET ${path}`, trigger.id);

  play(calling(['schedule', daily]));
  await check('GET /runs/{id}', (await check('POST /runs', '', { message: 'Daily.' })).id, undefined, '?wait=60');
  await check('GET /approvals');
  expect(seen).toEqual(new Set(Object.keys(ANSWERS)));
});

test("an error has its reason and parameters, and only the model's copy has the hint", async () => {
  const response = await request('/v1/tools/calculate', { method: 'POST', body: '{"expression":"1/0"}' });
  const { code, ...shown } = (await response.json()).error;
  expect([response.status, code]).toEqual([400, 'bad_request']);
  expect(shown).toMatchObject({ reason: 'cannot_calculate', params: { cause: { reason: 'no_real_value' } } });

  const { id } = await ask('/calculate 1/0');
  const { data } = (await api(`/runs/${id}/events`)).items.find(({ type }) => type === 'tool.finished');
  expect(data.errorDetail).toEqual(shown);
  expect(data.error).toBe(`Error: ${shown.message} Look up each figure first.`);
});
