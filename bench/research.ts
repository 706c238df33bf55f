import type { Finbayes } from './field';

/** Milliseconds for a whole research run whose Planner gives this many tasks. */
export async function researchTime({ run }: Finbayes, explorers: number): Promise<number> {
  const start = performance.now();
  const { route, children } = await run({ message: `Explorers: ${explorers}`, mode: 'research' });
  if (route.outcome !== 'verified' || children.length !== explorers + 4) throw new Error('The research went wrong.');
  return performance.now() - start;
}
