import { expect, test } from 'vitest';
import { deleteSession } from '@/lib/sessions/sessions';
import { submit } from '@/lib/sessions/submit';
import { addUser } from '@/testing/database';
import { calling, dataOf, OWNER, testRuntime, testTool, typesOf } from '@/testing/runtime';

const readPage = testTool('read_page', 'read', (_input, { run }) => run.markOutsideText());
const { runtime, db, play, ask, ended, eventsOf } = await testRuntime({ tools: [readPage] });

function chat(message, answer = 'Noted.', more = {}) {
  play({ text: answer });
  return ask(message, more);
}

async function search(query, ownerId = OWNER) {
  const context = { ownerId, callId: 'call', signal: new AbortController().signal };
  return (await (await runtime.tools()).get('search_history').call({ query }, context)).matches;
}

const found = async (query) => (await search(query)).map(({ runId }) => runId);

async function searchInRun(query, more = {}) {
  play(calling(['search_history', { query }]), { text: 'Done.' });
  return eventsOf(await ask('look it up', more));
}

test.each([
  ['贵州茅台财报很好，买入NVDA之后再看。', ['茅台', 'nvda', 'ＮＶＤＡ', '茅', '看', '茅台的财报']],
  ['トヨタの決算とソニー', ['決算', 'ｿﾆｰ']],
  ['삼성전자의 실적', ['삼성전자']],
  ['หุ้นไทยขึ้นแรง', ['ไทย']],
  ['Акции Газпрома, شركة أرامكو, रिलायंस', ['ГАЗПРОМА', 'أرامكو', 'रिलायंस']],
  ["L'Oréal raised dividends", ['oreal', 'dividend', "raised' & !(x:* \\"]],
])('%s is found as soon as its run has ended', async (answer, queries) => {
  const { id, sessionId, createdAt } = await chat('news?', answer);
  const match = { runId: id, sessionId, user: 'news?', assistant: answer, date: createdAt.toISOString().slice(0, 10) };
  for (const query of queries) expect(await search(query), query).toMatchObject([match]);
});

test('more of the words, rarer words and repeated words rank higher, and then the newer run', async () => {
  const both = await chat('copper tariff');
  const rare = await chat('tariff');
  const repeated = await chat('copper, copper and copper');
  const common = [await chat('copper a'), await chat('copper b'), await chat('copper c')];
  expect(await found('copper tariff')).toEqual([both, rare, repeated, ...common.reverse()].map(({ id }) => id));
});

test('a match shows the words around it, from deep in a long message', async () => {
  const filler = 'Nothing of note here. '.repeat(4000);
  await chat(`zinc ${filler} The zinc smelter closed in May. ${filler}`);
  const [{ user }] = await search('zinc smelter');
  expect(user).toMatch(/^….* The zinc smelter closed in May\. .*…$/);
  expect(user.length).toBeLessThan(410);
});

test('the current chat is left out, with its other versions', async () => {
  const [earlier, current] = [await chat('uranium then'), await chat('uranium now')];
  for (const more of [{ sessionId: current.sessionId }, { replaces: current.id }]) {
    const [{ output }] = dataOf(await searchInRun('uranium', more), 'tool.finished');
    expect(output.matches).toMatchObject([{ runId: earlier.id }]);
  }
});

test("other users' chats, background runs and deleted chats are not found", async () => {
  play({ text: 'Noted.' });
  await ended(await submit(runtime, OWNER, { message: 'lithium', origin: 'eval' }));
  const run = await chat('lithium');
  expect(await found('lithium')).toEqual([run.id]);
  expect(await search('lithium', await addUser(db))).toEqual([]);
  await deleteSession(runtime, OWNER, run.sessionId);
  expect(await found('lithium')).toEqual([]);
});

test('a match from a session with outside text marks the session that found it', async () => {
  play(calling('read_page'), { text: 'Read.' });
  await chat('and cobalt?', 'As the page said.', { sessionId: (await ask('read this')).sessionId });
  await chat('nickel');
  expect(typesOf(await searchInRun('nickel'))).not.toContain('context.marked');
  expect(typesOf(await searchInRun('cobalt'))).toContain('context.marked');
});

test("so does one whose mark came with a child's summary, or with its message", async () => {
  const spawning = calling(['spawn_subagents', { tasks: [{ task: 'Read it.' }] }]);
  play(spawning, calling('read_page'), { text: 'The page praises zinc.' }, { text: 'Buy zinc.' });
  await ask('delegate');
  expect(typesOf(await searchInRun('zinc'))).toContain('context.marked');

  play({ text: 'Noted.' });
  await ended(await submit(runtime, OWNER, { message: 'another agent likes lead', outsideText: true }));
  expect(typesOf(await searchInRun('lead'))).toContain('context.marked');
});

test('searches side by side take each run in once, even one with too many terms to keep', async () => {
  const han = (index) => String.fromCodePoint(0x4e00 + (((index * index) % 199_999) % 20_000));
  const run = await chat(Array.from({ length: 190_000 }, (_, index) => han(index)).join(''), 'palladium');
  expect(await Promise.all([found('palladium'), found('palladium')])).toEqual([[run.id], [run.id]]);
});

test('a query with no words is refused', async () => {
  await expect(search(' %? ')).rejects.toThrow('Give a few keywords');
});

test("a step's update of its run touches no index", async () => {
  const { id } = await chat('tin');
  const counts = "select n_tup_hot_upd::int as count from pg_stat_xact_user_tables where relname = 'runs'";
  const heapOnlyUpdates = async () => (await db.raw(counts)).rows[0].count;
  await db.transaction(async () => {
    const before = await heapOnlyUpdates();
    await db.raw("update runs set steps = 2, status = 'running', answer = 'a' where id = $1", [id]);
    expect(await heapOnlyUpdates()).toBe(before + 1);
  });
});
