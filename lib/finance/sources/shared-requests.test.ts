import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { sharedRequests } from './shared-requests';

test('a shared request goes on for those who still wait', async () => {
  const share = sharedRequests();
  const [leaving, answer] = [new AbortController(), new EventTarget()];
  const load = vi.fn((signal) => once(answer, 'ready', { signal }).then(() => 42));
  const first = share('key', leaving.signal, load);
  const second = share('key', new AbortController().signal, load);
  leaving.abort(new Error('Left'));
  await expect(first).rejects.toThrow('Left');
  answer.dispatchEvent(new Event('ready'));
  expect(await second).toBe(42);
  expect(load).toHaveBeenCalledOnce();
});
