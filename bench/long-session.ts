import type { Finbayes } from './field';
import { ANSWER } from './workload';

/**
 * The mean cost of a turn in a session that already has `after` turns, for each length. The sessions take turns over a
 * stretch long enough to hold compactions, whose cost is part of the mean.
 */
export async function turnCosts({ ask, open }: Finbayes, lengths: number[], stretch: number): Promise<number[]> {
  async function turn(sessionId: string): Promise<number> {
    const start = performance.now();
    if ((await ask('Turn.', sessionId)) !== ANSWER) throw new Error('A turn of the long session went wrong.');
    return performance.now() - start;
  }

  const sessions = [];
  for (const length of lengths) {
    const session = { id: await open('Turn.'), total: 0 };
    for (let done = 1; done < length; done++) await turn(session.id);
    sessions.push(session);
  }
  for (let round = 0; round < stretch; round++) {
    for (const session of sessions) session.total += await turn(session.id);
  }
  return sessions.map(({ total }) => total / stretch);
}
