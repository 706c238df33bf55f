import type { Finbayes } from './field';

const ROUNDS = 15;

/** Ten years of forecasts, each with a baseline and a horizon of a week. The same file every time. */
function fileOf(count: number): string {
  const day = (index: number) => new Date(Date.UTC(2012, 0, 1 + index)).toISOString().slice(0, 10);
  const rows = Array.from({ length: count }, (_, index) => {
    const probability = 0.01 + 0.98 * ((index * Math.SQRT2) % 1);
    const made = Math.floor((3650 * index) / count);
    const outcome = Number((index * Math.PI) % 1 < probability);
    return [
      `Will event ${index} happen within a week?`,
      day(made),
      probability.toFixed(4),
      outcome,
      0.5,
      day(made + 7),
    ];
  });
  return ['question,date,probability,outcome,baseline,resolved_on', ...rows].join('\n');
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds, over HTTP. Nothing is cached between requests. */
export async function calibrationTimes({ api }: Pick<Finbayes, 'api'>, count: number) {
  const body = fileOf(count);
  let isImporting = true;
  const importing = timed(() => api('/imports/forecasts?source=bench', { method: 'POST', body })).finally(() => {
    isImporting = false;
  });
  let longestWait = 0;
  while (isImporting) {
    longestWait = Math.max(longestWait, await timed(() => api('/sessions')));
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  async function median(ask: () => Promise<unknown>) {
    const times = [];
    while (times.length < ROUNDS) times.push(await timed(ask));
    return times.sort((a, b) => a - b)[ROUNDS >> 1] as number;
  }
  const scores = await median(async () => {
    if ((await api('/calibration?source=bench')).count !== count) throw new Error('Not every forecast was scored.');
  });
  return { scores, slices: await median(() => api('/calibration/slices')), upload: await importing, longestWait };
}
