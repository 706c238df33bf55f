import { afterAll, vi } from 'vitest';

// Test files share a process, so that packages load once. Our own modules, the clock and the environment start afresh.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.resetModules();
});
