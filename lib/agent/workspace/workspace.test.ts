import { eq } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { audit } from '@/db/schema/guardrails';
import { fileVersions } from '@/db/schema/workspace';
import { addUser } from '@/testing/database';
import { calling, dataOf, OWNER, testRuntime, testTool, typesOf } from '@/testing/runtime';
import {
  deleteFile,
  editFile,
  fileAt,
  findFile,
  LIMITS,
  listFiles,
  listVersions,
  restoreFile,
  saveFile,
} from './files';

let world: Awaited<ReturnType<typeof testRuntime>>;

beforeAll(async () => {
  world = await testRuntime({ tools: [testTool('browse', 'read', (_, { run }) => run.markOutsideText())] });
});

/** Makes the calls in a new session, one a step. */
async function session(...calls) {
  world.play(...calls.map((call) => calling(call)), { text: 'Done.' });
  const events = await world.eventsOf(await world.ask('files'));
  return { results: dataOf(events, 'tool.finished'), marked: typesOf(events).includes('context.marked') };
}

const write = (path, content) => ['write_file', { path, content }];
const read = (path, more = {}) => ['read_file', { path, ...more }];
const save = (ownerId, path, content = 'x') => saveFile(world.db, ownerId, path, { content, outsideText: false });

test('a file outlasts its session, and code can read it', async () => {
  await session(write('./notes/a.md', 'first'), write('notes/a.md', 'second\0'));
  const code = `return (await tools.read_file({ path: 'notes/a.md' })).version`;
  const { results, marked } = await session(read('notes/a.md'), ['run_code', { code }]);
  expect([results[0].summary, results.at(-1).output.result, marked]).toEqual(['second\uFFFD', 2, false]);
});

test('a long file is read in pages that split no character', async () => {
  const content = `${'a'.repeat(9999)}📈${'b'.repeat(50)}`;
  const { results } = await session(write('long', content), read('long'), read('long', { offset: 9999 }));
  expect(results[1].summary).toMatch(/offset 9999 reads on/);
  expect(results[1].output.content + results[2].output.content).toBe(content);
  expect(results[2].output.nextOffset).toBeNull();
});

test('a bad call is told why, and stores nothing', async () => {
  const { results } = await session(write('../up', 'x'), write('big', '茅'.repeat(400_000)), read('big'));
  expect(results.map(({ error }) => error)).toEqual([
    expect.stringMatching(/leaves the workspace/),
    expect.stringMatching(/at most 1 MB/),
    expect.stringMatching(/has no file "big"/),
  ]);
});

test('the mark of outside text passes through a file, its name and its old versions', async () => {
  await session('browse', write('web/page.md', 'from a page'));
  expect((await session(read('web/page.md'))).marked).toBe(true);
  expect((await session(['list_files', { folder: 'web' }])).marked).toBe(true);
  expect((await session(['run_code', { code: `await tools.read_file({ path: 'web/page.md' })` }])).marked).toBe(true);

  expect((await session(write('web/page.md', 'my own'), read('web/page.md'))).marked).toBe(false);
  await restoreFile(world.db, OWNER, (await fileAt(world.db, OWNER, 'web/page.md')).id, 1);
  expect(await session(read('web/page.md'))).toMatchObject({ marked: true, results: [{ summary: 'from a page' }] });
});

test('a list is paged, and a folder is no pattern', async () => {
  const user = await addUser(world.db);
  for (const path of ['a_/1', 'a_/2', 'a_/3', 'ab/4', 'a_']) await save(user, path);
  const first = await listFiles(world.db, user, { folder: 'a_', limit: 2 });
  const second = await listFiles(world.db, user, { folder: 'a_', limit: 2, cursor: first.next });
  expect([...first.items, ...second.items].map(({ path }) => path)).toEqual(['a_/1', 'a_/2', 'a_/3']);
  expect(second.next).toBeNull();
});

test("another user's file does not exist", async () => {
  const { id } = await save(await addUser(world.db), 'theirs');
  expect(await fileAt(world.db, OWNER, 'theirs')).toBeUndefined();
  for (const act of [findFile, listVersions, restoreFile, deleteFile]) {
    await expect(act(world.db, OWNER, id, 1)).rejects.toMatchObject({ code: 'not_found' });
  }
});

test('writers side by side each make a version, and the newest are kept', async () => {
  const saved = await Promise.all(Array.from({ length: LIMITS.versions + 2 }, () => save(OWNER, 'busy')));
  const { items } = await listVersions(world.db, OWNER, saved[0].id);
  expect([items.length, items[0].version, items.at(-1).version]).toEqual([LIMITS.versions, LIMITS.versions + 2, 3]);
});

test('a full workspace refuses a write until a file is deleted, which is audited', async () => {
  const user = await addUser(world.db);
  const { id } = await save(user, 'huge');
  await world.db
    .update(fileVersions)
    .set({ bytes: LIMITS.totalMegabytes * 2 ** 20 })
    .where(eq(fileVersions.fileId, id));
  await expect(save(user, 'more')).rejects.toThrow(/workspace is full/);
  await deleteFile(world.db, user, id);
  expect(await save(user, 'more')).toMatchObject({ version: 1 });
  expect(await world.db.select().from(audit).where(eq(audit.ownerId, user))).toMatchObject([
    { action: 'file.deleted' },
  ]);
});

test("a person's edit keeps the mark of outside text", async () => {
  const { db } = world;
  await saveFile(db, OWNER, 'clipped.md', { content: 'From a page.', outsideText: true });
  await editFile(db, OWNER, { path: 'clipped.md', content: 'From a page, with a note.', basedOn: 1 });
  expect(await fileAt(db, OWNER, 'clipped.md')).toMatchObject({ version: 2, outsideText: true });
});

test('a chat about a past day replaces no file or version that it cannot see, but rewrites its own', async () => {
  await save(OWNER, 'new.md', 'of today');
  const { id } = await save(OWNER, 'revised.md', 'of then');
  await world.db
    .update(fileVersions)
    .set({ createdAt: new Date('2021-01-01') })
    .where(eq(fileVersions.fileId, id));
  await save(OWNER, 'revised.md', 'of today');
  const paths = ['new.md', 'revised.md', 'own-then.md', 'own-then.md'];
  world.play(...paths.map((path, step) => calling(write(path, `step ${step}`))), { text: 'Done.' });
  const events = await world.eventsOf(await world.ask('files', { asOf: '2022-01-03' }));
  const refused = expect.stringMatching(/another name/);
  expect(dataOf(events, 'tool.finished').map(({ error }) => error)).toEqual([refused, refused, undefined, undefined]);
  const now = await Promise.all(paths.map((path) => fileAt(world.db, OWNER, path)));
  expect(now.map(({ content }) => content)).toEqual(['of today', 'of today', 'step 3', 'step 3']);
});
