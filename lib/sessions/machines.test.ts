import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { atEnd, freshEnvironment, onServer } from '@/testing/database';
import { startCluster } from '@/testing/drills/cluster';
import { listen, nothingHeard, resuming } from '@/testing/drills/listen';
import { startModelServer } from '@/testing/model-server';
import { calling, deferred, never } from '@/testing/runtime';

describe.runIf(onServer)('two web processes and two workers that start together on an empty database', () => {
  let [model, one, other] = [];
  beforeAll(async () => {
    model = await startModelServer();
    atEnd(model.close);
    const { DATABASE_URL } = await freshEnvironment();
    const cluster = await startCluster({ webs: 2, workers: 2 }, { DATABASE_URL, FINBAYES_CUSTOM_BASE_URL: model.url });
    atEnd(cluster.close);
    [one, other] = cluster.webs;
  }, 240_000);

  const api = async (web, ...given) => (await web.request(...given)).json();
  const settled = (web, { id }) => api(web, `/runs/${id}?wait=50`);
  const until = (check) => vi.waitFor(check, 40_000);

  test('a stream that is begun on one is read on from the other', async () => {
    const gate = deferred();
    async function* text() {
      yield 'Half ';
      yield await gate.promise;
    }
    model.reply({ text: text() });
    const { id } = await api(one, '/runs', { message: 'Stream.' });
    const heard = nothingHeard();
    const follow = async (web, signal) =>
      listen(await web.request(`/runs/${id}/events`, undefined, { headers: resuming(heard), signal }), heard);
    const hangUp = new AbortController();
    const first = follow(one, hangUp.signal).catch(() => {});
    await until(() => expect(heard.draft).toBe('Half '));
    hangUp.abort();
    await first;
    heard.draft = '';
    const second = follow(other);
    await until(() => expect(heard.draft).toBe('Half '));
    gate.resolve('and half.');
    await second;
    const { items } = await api(one, `/runs/${id}/events`);
    expect(heard).toEqual({ seqs: items.map(({ seq }) => seq), draft: 'Half and half.', garbled: false, ended: true });
  });

  test('a run that one accepted is stopped through the other', async () => {
    const asked = deferred();
    model.reply(() => asked.resolve() ?? never);
    const run = await api(one, '/runs', { message: 'Hang.' });
    await asked.promise;
    await api(other, `/runs/${run.id}/cancel`, {});
    expect((await settled(one, run)).status).toBe('cancelled');
  });

  test('an approval that is given through both at once counts once', async () => {
    model.reply(calling(['schedule', { cron: '0 8 29 2 *', timezone: 'UTC', prompt: 'Leap.' }]), { text: 'Set.' });
    const run = await api(one, '/runs', { message: 'Remind me.' });
    expect((await settled(other, run)).status).toBe('waiting');
    const [{ id, revision }] = (await api(other, '/approvals?status=pending')).items;
    const decide = async (web) => (await web.request(`/approvals/${id}`, { decision: 'approve', revision })).status;
    expect((await Promise.all([one, other].map(decide))).sort()).toEqual([200, 409]);
    expect((await settled(one, run)).answer).toBe('Set.');
    expect((await api(other, '/triggers')).items).toHaveLength(1);
  });

  test('a file that a worker wrote is there for every process', async () => {
    model.reply(calling(['write_file', { path: 'a.md', content: 'Shared.' }]), { text: 'Saved.' });
    await settled(one, await api(one, '/runs', { message: 'Save.' }));
    expect((await api(other, '/tools/read_file', { path: 'a.md' })).output.content).toBe('Shared.');
  });

  test("a user's rate limit holds for both together", async () => {
    const { id, token } = await api(one, '/users', { email: 'member@example.com', name: 'Member', role: 'member' });
    await api(one, `/users/${id}`, { requestsPerMinute: 3 }, { method: 'PATCH' });
    const headers = { authorization: `Bearer ${token}` };
    const calculate = async (web) => (await web.request('/tools/calculate', { expression: '1' }, { headers })).status;
    const statuses = await Promise.all([one, other, one, other, one, other].map(calculate));
    expect(statuses.sort()).toEqual([200, 200, 200, 429, 429, 429]);
  });

  test('on SIGTERM a web process takes no more, answers the message that it is receiving, and ends', async () => {
    model.reply({ text: 'Drained.' });
    const headers = { ...one.headers, expect: '100-continue' };
    const sending = request(`${one.url}/runs`, { method: 'POST', headers });
    const answered = once(sending, 'response');
    await once(sending, 'continue');
    const stopped = one.stop('SIGTERM');
    const knock = () =>
      once(
        connect(new URL(one.url).port, '127.0.0.1')
          .end()
          .on('error', () => {}),
        'connect',
      );
    await until(() => expect(knock()).rejects.toThrow('ECONNREFUSED'));
    sending.end(JSON.stringify({ message: 'Last.' }));
    const [response] = await answered;
    expect((await settled(other, await new Response(response).json())).answer).toBe('Drained.');
    expect((await stopped).code).toBe(0);
  });
});
