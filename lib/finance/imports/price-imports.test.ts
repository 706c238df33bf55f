import { expect, test } from 'vitest';
import { addUser, testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const db = await testDatabase();

async function setUp() {
  const finance = await testFinance(db, { offline: true });
  return {
    ...finance,
    add: (close) => finance.importCloses('AAPL', { '2024-03-12': close }),
    quote: () => finance.call('quote', { symbol: 'AAPL' }),
    versions: async (user = finance.ownerId) => (await finance.imports.list(user, { limit: 50 })).items,
  };
}

test('an import says what it stored and how it read the file', async () => {
  const { importCloses } = await setUp();
  const { imported, summary } = await importCloses('AAPL', {
    '13/03/2024': 5,
    '14/03/2024': 'null',
    '15/03/2024': 500,
  });
  expect(imported).toBe(2);
  expect(summary).toMatch(
    /2 daily prices for AAPL, 2024-03-13 to 2024-03-15.*day first.*skipped.*: 3\..*: 2024-03-15/s,
  );
});

test('the same file again changes nothing', async () => {
  const { add, versions } = await setUp();
  const { id } = await add(5);
  expect(await add(5)).toMatchObject({ id, imported: 1, replaced: false });
  expect(await versions()).toHaveLength(1);
});

test('a new version keeps the one it replaces, which can be switched on again', async () => {
  const { imports, ownerId, add, quote, versions } = await setUp();
  const { id } = await add(5);
  expect((await add(6)).replaced).toBe(true);
  expect((await quote()).price).toBe(6);
  await imports.setActive(ownerId, id, true);
  expect((await quote()).price).toBe(5);
  expect(await versions()).toHaveLength(2);
});

test('a refused file leaves the earlier version in use', async () => {
  const { importCloses, add, quote, versions } = await setUp();
  await add(5);
  await expect(importCloses('AAPL', { '2024-03-12': 6, '2024-03-13': 'six' })).rejects.toThrow(/Line 3/);
  expect(await versions()).toMatchObject([{ active: true }]);
  expect((await quote()).price).toBe(5);
});

test('an import that is switched off or deleted no longer answers', async () => {
  const { imports, ownerId, add, quote } = await setUp();
  await imports.setActive(ownerId, (await add(5)).id, false);
  expect((await quote()).source).toBe('sample');
  await imports.remove(ownerId, (await add(6)).id);
  expect((await quote()).source).toBe('sample');
});

test('imports at the same moment leave one version in use', async () => {
  const { add, versions } = await setUp();
  await Promise.all([1, 2, 3, 4, 5].map(add));
  expect((await versions()).map(({ active }) => active).sort()).toEqual([false, false, false, false, true]);
});

test("another user's import cannot be listed, switched or deleted", async () => {
  const { imports, add, quote, versions } = await setUp();
  const { id } = await add(5);
  const other = await addUser(db);
  expect(await versions(other)).toEqual([]);
  for (const on of [true, false]) await expect(imports.setActive(other, id, on)).rejects.toMatchObject({ status: 404 });
  await expect(imports.remove(other, id)).rejects.toMatchObject({ status: 404 });
  expect((await quote()).price).toBe(5);
});
