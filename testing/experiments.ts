import { vi } from 'vitest';

/** Cases as a file, each with a name, a question and a check unless it has its own. */
export const fileOf = (cases) =>
  JSON.stringify(cases.map((each, index) => ({ name: `c${index}`, ask: 'Hi', expect: { says: 'done' }, ...each })));

export function experimentsOn(api) {
  const send = (method, path, body?) => api(path, { method, body: JSON.stringify(body) });
  const start = (input) => send('POST', '/evals/experiments', input);
  const read = ({ id }) => api(`/evals/experiments/${id}`);
  const finish = (started) =>
    vi.waitUntil(() => read(started).then((now) => now.status !== 'running' && now), {
      timeout: 170_000,
      interval: 200,
    });
  return { send, start, read, finish, experiment: async (input) => finish(await start(input)) };
}
