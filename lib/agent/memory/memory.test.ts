import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { audit } from '@/db/schema/guardrails';
import { memories } from '@/db/schema/memory';
import { createSecrets } from '@/lib/base/secrets';
import { addUser, testDatabase } from '@/testing/database';
import { CAPACITY, factText } from './fact';
import { createMemory } from './memory';

const db = await testDatabase();
const memory = createMemory({ db, secrets: createSecrets({ SOME_KEY: 'a-key-from-the-environment' }) });

async function newUser() {
  const id = await addUser(db);
  const change = (what) => memory.change(id, { by: 'person' }, what);
  const texts = ({ items }) => items.map(({ text }) => text);
  return {
    id,
    change,
    save: (text, replaces = []) => change({ kind: 'save', text, replaces }),
    held: async () => texts(await memory.list(id)),
    archived: async () => texts(await memory.archive(id, { limit: 50 })),
    history: async (fact) =>
      (await memory.history(id, fact.id)).items.map(({ text, archivedAs }) => [text, archivedAs]),
  };
}

test('a fact is stored once, however it is spelt and however many save it at once', async () => {
  const user = await newUser();
  const outcomes = await Promise.all(['Holds ETFs.', 'holds etfs', 'Holds ＥＴＦs。'].map((text) => user.save(text)));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['added', 'already_known', 'already_known']);
  await user.save('At most 1.5x');
  await user.save('At most 15x');
  expect(await user.held()).toHaveLength(3);
});

test('corrections and merges archive the originals, which are the history of the new fact', async () => {
  const user = await newUser();
  const [bonds, gold] = [await user.save('Likes bonds'), await user.save('Likes gold')];
  const corrected = await user.save('Likes Bonds', [bonds.id]);
  const merged = await user.save('Likes bonds and gold', [corrected.id, gold.id]);
  expect(await user.held()).toEqual(['Likes bonds and gold']);
  expect(await user.history(merged)).toEqual([
    ['Likes bonds and gold', null],
    ['Likes Bonds', 'merged'],
    ['Likes gold', 'merged'],
    ['Likes bonds', 'corrected'],
  ]);
  const page = await memory.archive(user.id, { limit: 2 });
  expect((await memory.archive(user.id, { limit: 2, cursor: Number(page.next) })).items).toMatchObject([
    { id: bonds.id },
  ]);
});

test('a correction into what another fact says leaves one of them', async () => {
  const user = await newUser();
  const wrong = await user.save('Lives in Bonn');
  await user.save('Lives in Bern');
  await user.save('Lives in Bern', [wrong.id]);
  expect([await user.held(), await user.archived()]).toEqual([['Lives in Bern'], ['Lives in Bonn']]);
});

test('of two edits of one fact, the second is refused', async () => {
  const user = await newUser();
  const { id } = await user.save('Horizon: 5 years');
  const results = await Promise.allSettled([user.save('Horizon: 6 years', [id]), user.save('Horizon: 7 years', [id])]);
  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([{ reason: { code: 'conflict' } }]);
  expect(await user.held()).toHaveLength(1);
});

test('a forgotten fact can be restored, and erasing leaves no copy of it', async () => {
  const user = await newUser();
  const first = await user.save('Has a mortgage');
  await expect(user.change({ kind: 'erase', id: first.id })).rejects.toThrow('not in the archive');
  await user.change({ kind: 'forget', ids: [first.id] });
  expect([await user.held(), await user.archived()]).toEqual([[], ['Has a mortgage']]);
  const second = await user.change({ kind: 'restore', id: first.id });
  expect([await user.held(), await user.archived()]).toEqual([['Has a mortgage'], []]);
  expect(await user.history(second)).toHaveLength(2);

  await user.change({ kind: 'forget', ids: [second.id] });
  await user.change({ kind: 'erase', id: second.id });
  expect(await db.$count(memories, eq(memories.ownerId, user.id))).toBe(0);
  const entries = await db.select().from(audit).where(eq(audit.ownerId, user.id)).orderBy(audit.at);
  expect(entries.map(({ action }) => action).sort()).toEqual(
    ['added', 'erased', 'forgotten', 'forgotten', 'restored'].map((verb) => `memory.${verb}`),
  );
  expect(JSON.stringify(entries)).not.toContain('mortgage');
});

test('writers side by side never overfill it, and a merge makes room', async () => {
  const user = await newUser();
  await Promise.allSettled(Array.from({ length: 20 }, (_, index) => user.save(`${index} ${'茅'.repeat(300)}`)));
  const { items, size } = await memory.list(user.id);
  expect(items).toHaveLength(8);
  expect(size).toBeLessThanOrEqual(CAPACITY);
  await expect(user.save('台'.repeat(300))).rejects.toThrow('Memory is full');
  await user.save('Merged', [items[0].id, items[1].id]);
  await user.save('台'.repeat(300));
  expect(await user.archived()).toHaveLength(2);
});

test("another user's fact does not exist", async () => {
  const [user, other] = [await newUser(), await newUser()];
  const { id } = await user.save('Mine');
  for (const attempt of [
    () => other.save('Theirs', [id]),
    () => other.change({ kind: 'forget', ids: [id] }),
    () => other.change({ kind: 'restore', id }),
    () => other.change({ kind: 'erase', id }),
    () => other.history({ id }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'not_found' });
  }
  expect([await user.held(), await other.held()]).toEqual([['Mine'], []]);
});

test('a fact is one line with no secret in it, and stays text in MEMORY.md', async () => {
  const user = await newUser();
  await user.save(factText.parse('# Key\r\n\u0085is a-key-from-the-environment\0 <b>'));
  expect(await user.held()).toEqual(['# Key is [secret]\uFFFD <b>']);
  expect(await memory.asMarkdown(user.id)).toContain('- \\# Key is \\[secret\\]\uFFFD \\<b\\> _(person, ');
  expect(factText.safeParse(' \n ').success).toBe(false);
});
