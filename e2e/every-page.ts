import { readdirSync } from 'node:fs';
import { sep } from 'node:path';
import type { Page } from '@playwright/test';
import { cast } from '../testing/cast';
import { dayAfter } from '../testing/timeline';
import { expect } from './fixtures';

/** Every page under `app/`, as in `/traces/[id]`. */
export const ROUTES = readdirSync(new URL('../app', import.meta.url), { recursive: true, encoding: 'utf8' })
  .map((path) => `/${path.split(sep).join('/')}`)
  .filter((path) => path.endsWith('/page.tsx'))
  .map((path) => path.replace(/\/\(\w+\)|\/page\.tsx$/g, '') || '/')
  .sort();

const call = (name, input) => ({ name, input });

/** Gives each screen something to show, and returns an address for each route that takes an id. */
export async function fill(product, model): Promise<Record<string, string>> {
  const put = (path, body) => product.api(path, body, { method: 'PUT' });
  const ended = async (started) => product.api(`/runs/${(await started).id}?wait=60`);
  const question = 'Will Coca-Cola raise its dividend again?';
  const resolvesOn = dayAfter(new Date().toISOString().slice(0, 10), 5);
  const calls = [
    call('price_history', { symbol: 'KO', from: '2020-01-01' }),
    call('record_forecast', { question, probability: 0.9, resolvesOn, reasoning: 'It has each year.' }),
    call('write_file', { path: 'notes/coca-cola.md', content: '# Coca-Cola\n\nA steady payer.' }),
  ];
  const answer = { text: '**KO** closed at $62.61.\n\n| Year | View |\n|---|---|\n| 2022 | Steady |' };
  cast(model, { main: [{ calls }, answer] });
  const run = await ended(product.api('/runs', { message: 'How has KO done, and will its dividend rise?' }));
  const fork = await ended(product.api(`/runs/${run.id}/fork`, { step: 2 }));

  const lesson = { kind: 'memory', content: 'Give the date of a price.', reason: 'It gave none.', evidence: [run.id] };
  cast(model, { main: answer, reviewer: [{ calls: [call('propose_change', lesson)] }, { text: 'One lesson.' }] });
  const round = await ended(product.api('/reviews', {}));
  const evalCase = await product.api(`/runs/${run.id}/case`, {});
  const experiment = await product.api('/evals/experiments', { filter: 'latest-price' });
  const trigger = await product.api('/triggers', {
    cron: '0 8 * * 1-5',
    timezone: 'Asia/Shanghai',
    prompt: 'Brief me.',
  });
  await product.api(`/triggers/${trigger.id}/run`, {});

  const scored = Array.from(
    { length: 40 },
    (_, n) => `Rain on day ${n}?,${dayAfter('2024-01-01', n * 9)},${10 + n * 2}%,${Number(n % 3 === 0 || n > 25)}`,
  );
  await product.api('/imports/forecasts?source=weather', ['question,date,probability,outcome', ...scored].join('\n'));
  await product.api('/imports/prices?symbol=ACME', 'Date,Close\n2024-03-01,10\n2024-03-04,11');
  await product.api('/backtests', { symbols: ['KO'], from: '2022-01-01' });
  await product.api('/memories', { text: 'Invests in euros, for the long term.' });
  await product.api('/users', { email: 'member@example.com', name: 'Member', role: 'member' });
  await put('/watchlist/KO', { thesis: 'Prices rise faster than costs.', disproof: 'Two years of falling volume.' });
  for (const symbol of ['KO', 'ACME'])
    await put('/portfolio/positions', { symbol, quantity: 120, cost: 9000, currency: 'USD' });

  const first = async (path) => (await product.api(path)).items[0];
  return {
    '/chat/[id]': `/chat/${run.sessionId}`,
    '/evals/cases/[id]': `/evals/cases/${evalCase.id}`,
    '/evals/experiments/[id]': `/evals/experiments/${experiment.id}`,
    '/files/[id]': `/files/${(await first('/files')).id}`,
    '/forecasts/[id]': `/forecasts/${(await first(`/forecasts?runId=${run.id}`)).id}`,
    '/reviews/rounds/[id]': `/reviews/rounds/${round.id}`,
    '/skills/[name]': `/skills/${(await first('/skills')).name}`,
    '/symbols/[symbol]': '/symbols/KO',
    '/traces/[id]': `/traces/${run.id}`,
    '/traces/[id]/compare/[other]': `/traces/${run.id}/compare/${fork.id}`,
  };
}

/** Opens a page and waits until it has stopped loading. */
export async function open(page: Page, address: string) {
  const response = await page.goto(address, { waitUntil: 'networkidle' });
  await expect(page.locator('[aria-hidden][class*=animate-pulse]')).toHaveCount(0);
  return response;
}
