import { setTimeout as sleep } from 'node:timers/promises';
import { test, vi } from 'vitest';
import { testRuntime } from '@/testing/runtime';

const MINUTES = 3;
const counted = vi.hoisted(() => ({ statements: 0 }));

vi.mock('@/db/client', async (original) => {
  const real = await original<typeof import('@/db/client')>();
  async function openClient(...args: Parameters<typeof real.openClient>) {
    const client = await real.openClient(...args);
    return { ...client, query: (...statement) => ++counted.statements && client.query(...statement) };
  }
  return { ...real, openClient };
});

test('an idle server', async () => {
  const { runtime, db } = await testRuntime();
  await runtime.startTimers();
  // Every job runs once after a start.
  await sleep(70_000);
  counted.statements = 0;
  await sleep(MINUTES * 60_000);
  console.log(`${db.kind}: ${(counted.statements / MINUTES).toFixed(1)} statements a minute`);
}, 400_000);
