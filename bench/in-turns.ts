/** The first `unmeasured` rounds only warm up. Of the others, none begins after `seconds`. */
export type Effort = { unmeasured: number; rounds: number; seconds: number };

export const SMOKE: Effort = { unmeasured: 0, rounds: 1, seconds: 1 };

/** `--smoke` only shows that a benchmark runs. */
export const sized = (full: number, smoke: number) => (process.argv.includes('--smoke') ? smoke : full);

/** `--only=import` keeps the rows whose names match. */
export const only = new RegExp(
  process.argv.find((word) => word.startsWith('--only='))?.slice('--only='.length) ?? '',
  'i',
);

export const median = (times: number[]) => times.toSorted((a, b) => a - b)[(times.length - 1) >> 1] ?? Number.NaN;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median milliseconds of so many rounds. */
export async function medianOf(rounds: number, work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < sized(rounds, 1)) times.push(await timed(work));
  return median(times);
}

/** The median milliseconds of each piece of work. They take turns, so that a slow moment falls on all of them. */
export async function inTurns(works: (() => Promise<unknown>)[], { unmeasured, rounds, seconds }: Effort) {
  for (let round = 0; round < unmeasured; round++) for (const work of works) await work();
  const samples = works.map((): number[] => []);
  const deadline = performance.now() + seconds * 1000;
  for (let round = 0; round < rounds && performance.now() < deadline; round++) {
    for (const [place, work] of works.entries()) samples[place]?.push(await timed(work));
  }
  return samples.map(median);
}

const show = (cell: string | number) => (typeof cell === 'number' ? cell.toFixed(cell < 100 ? 1 : 0) : cell);

export const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.map(show).join(' | ')} |`);

export const printHead = (...names: string[]) =>
  console.log(`\n| ${names.join(' | ')} |\n|---|${'--:|'.repeat(names.length - 1)}`);
