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
  return `median ${gaps[gaps.length >> 1]} ms, 95th ${gaps[Math.floor(gaps.length * 0.95)]} ms, worst ${gaps.at(-1)} ms`;
}
