import type { Page } from '@playwright/test';

/** The time between frames while `action` runs. */
export async function frames(page: Page, action: () => Promise<unknown>) {
  const times = await page.evaluateHandle(() => {
    const times = [];
    const record = (time) => times.push(time) && requestAnimationFrame(record);
    requestAnimationFrame(record);
    return times;
  });
  await action();
  const seen = await times.jsonValue();
  const gaps = seen
    .slice(1)
    .map((time, index) => Math.round(time - seen[index]))
    .sort((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) => gaps[Math.floor(gaps.length * share)]);
  const slow = gaps.filter((gap) => gap > 50).length;
  return `median ${median} ms, 95th ${high} ms, worst ${gaps.at(-1)} ms, ${slow} of ${gaps.length} over 50 ms`;
}
