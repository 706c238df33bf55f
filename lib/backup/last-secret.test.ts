import { expect, onTestFinished, test, vi } from 'vitest';
import { testRuntime } from '@/testing/runtime';
import { noteSecret } from './last-secret';

const { runtime, db } = await testRuntime({ worker: false });

test('a process is told when the database was last used with another secret, and only then', async () => {
  const told = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => told.mockRestore());
  await noteSecret(db, 'generated in another home');
  expect(told.mock.calls).toEqual([[expect.stringMatching(/another secret.*FINBAYES_SECRET/)]]);
  await noteSecret(db, 'generated in another home');
  expect(told).toHaveBeenCalledTimes(1);
  await noteSecret(db, runtime.settings.secret);
  expect(told).toHaveBeenCalledTimes(2);
});
