import { eq, sql } from 'drizzle-orm';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { watches } from '@/db/schema/holdings';
import { addUser, testDatabase } from '@/testing/database';
import { ago } from '@/testing/days';
import { testFinance } from '@/testing/finance';
import { chartOf } from '@/testing/yahoo-server';
import { addWatch } from './watchlist';

let db: Awaited<ReturnType<typeof testDatabase>>;
let world: Awaited<ReturnType<typeof testFinance>>;

beforeAll(async () => {
  db = await testDatabase();
});
beforeEach(async () => {
  world = await testFinance(db);
});

const watch = (symbol, change = {}) => world.call('watch', { symbol, ...change });
const list = async (context?) => (await world.call('watchlist', {}, context)).items;

const backdate = (days, condition = null) =>
  db
    .update(watches)
    .set({ createdAt: sql`now() - make_interval(days => ${days})`, addedOn: ago(days), condition })
    .where(eq(watches.ownerId, world.ownerId));

test('each symbol has its moves, or the reason why it has none', async () => {
  world.yahoo.answers.ACME = chartOf({ [ago(60)]: 60, [ago(35)]: 80, [ago(8)]: 96, [ago(2)]: 100, [ago(1)]: 120 });
  await watch('acme', { thesis: 'Margins widen.' });
  await watch('GONE');
  await backdate(50);
  expect(await list()).toMatchObject([
    {
      symbol: 'ACME',
      thesis: 'Margins widen.',
      mark: { price: 120, currency: 'USD' },
      moves: { day: 0.2, week: 0.25, month: 0.5, sinceAdded: 1 },
    },
    { symbol: 'GONE', failure: expect.stringContaining('GONE') },
  ]);
});

test('a condition follows a split, and outlasts a change to the thesis', async () => {
  world.yahoo.answers.ACME = chartOf({ [ago(30)]: 110, [ago(10)]: 104, [ago(1)]: 101 }, { splits: { [ago(10)]: 4 } });
  await watch('ACME', { disproof: 'Orders fall.' });
  await backdate(30, { op: 'below', value: 400, setOn: ago(30) });
  await watch('ACME', { thesis: 'Still cheap.' });
  expect(await list()).toMatchObject([
    { disproof: 'Orders fall.', addedOn: ago(30), condition: { value: 100, met: false } },
  ]);
  await watch('ACME', { condition: { op: 'below', value: 102 }, replace: true });
  expect(await list()).toMatchObject([{ thesis: 'Still cheap.', condition: { value: 102, met: true } }]);
  await watch('ACME', { condition: 'none', replace: true });
  expect((await list())[0].condition).toBeNull();
});

test('watching a symbol again, by hand or through the agent, writes over nothing', async () => {
  const condition = { op: 'below', value: 5 } as const;
  await addWatch(db, world.ownerId, 'ACME', { thesis: 'Mine.', condition });
  await expect(addWatch(db, world.ownerId, 'ACME', { thesis: 'Other.' })).rejects.toMatchObject({ status: 409 });
  await expect(watch('ACME', { thesis: 'Other.' })).rejects.toThrow('{"thesis":"Mine."}');
  await expect(watch('ACME', { condition: 'none' })).rejects.toThrow('replace: true');
  await watch('ACME', { thesis: 'Mine.', disproof: 'New.', condition });
  expect(await list()).toMatchObject([{ thesis: 'Mine.', disproof: 'New.', condition }]);
});

test('an old price, a suspect one or the sample settles no condition', async () => {
  world.yahoo.answers.OLD = chartOf({ [ago(30)]: 5 });
  world.yahoo.answers.PENCE = chartOf({ [ago(2)]: 500, [ago(1)]: 5 });
  for (const symbol of ['OLD', 'PENCE', 'KO']) await watch(symbol, { condition: { op: 'below', value: 400 } });
  expect((await list()).map(({ condition }) => condition.met)).toEqual([null, null, null]);
});

test('neither the sample nor a suspect jump is a move, and an outage is named', async () => {
  world.yahoo.answers.KO = (response) => response.writeHead(503).end();
  world.yahoo.answers.PENCE = chartOf({ [ago(9)]: 500, [ago(2)]: 5, [ago(1)]: 5.5 });
  for (const symbol of ['KO', 'PENCE']) await watch(symbol);
  expect(await world.call('watchlist', {})).toMatchObject({
    items: [{ mark: undefined, moves: undefined }, { moves: { day: 0.1, week: null } }],
    outages: ['Yahoo Finance answered HTTP 503.'],
  });
});

test('a past day sees the list and its theses as they stood', async () => {
  await watch('ACME', { thesis: 'Then.' });
  await watch('SOLD');
  await backdate(10);
  await watch('ACME', { thesis: 'Now.', replace: true });
  await watch('LATER');
  await world.call('unwatch', { symbol: 'SOLD' });
  expect(await list({ asOf: ago(5) })).toMatchObject([{ symbol: 'ACME', thesis: 'Then.' }, { symbol: 'SOLD' }]);
  expect(await list({ asOf: ago(12) })).toEqual([]);
  expect(await list({ ownerId: await addUser(db) })).toEqual([]);
});

test.each([
  ['watch', { symbol: 'A' }],
  ['unwatch', { symbol: 'A' }],
  ['set_position', { symbol: 'A', quantity: 1 }],
])('%s asks first after outside text', (name, input) => {
  const asks = (hasOutsideText) => world.toolbox.get(name).mustAsk(input, { hasOutsideText });
  expect([asks(false), asks(true)]).toEqual([false, 'outside_text']);
});
