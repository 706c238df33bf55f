import { setImmediate } from 'node:timers/promises';
import { outageIn } from '@/db/outage';
import type { Figure } from '@/db/schema/figures';
import type { Scope } from '@/lib/agent/scope';
import type { Tool } from '@/lib/agent/tools/tool';
import { WEB_TOOLS } from '@/lib/agent/web/names';
import { report } from '@/lib/errors';
import { textOf } from '@/lib/log/events';
import { checkerOf, checkFigures, type IsData, type Seen } from './evidence';
import { REACH, readSeen, seenIn, usersWordsIn } from './read-seen';
import { type Stated, statedIn } from './stated';

const NO_LIMIT = 2 ** 31 - 1;
const FIGURES_AT_ONCE = 25;

/** The finance tools that read, the web, and the tools of MCP servers, which have `__` in their names. */
export function dataTools(financeTools: Pick<Tool, 'name' | 'effect'>[], others: string[] = []): IsData {
  const reading = financeTools.filter(({ name, effect }) => effect === 'read' && name !== 'calculate');
  const names = new Set([...reading.map(({ name }) => name), ...others, ...WEB_TOOLS]);
  return (tool) => names.has(tool) || tool.includes('__');
}

/** Earlier turns are read only for a figure that this one does not support. */
async function figuresOf({ agent: { db }, run, log }: Scope, answer: string, stated: Stated[], isData: IsData) {
  async function checked(seen: Seen[]) {
    const check = checkerOf(answer, seen, isData);
    const figures: Figure[] = [];
    for (const figure of stated) {
      if (figures.push(check(figure)) % FIGURES_AT_ONCE === 0) await setImmediate();
    }
    return figures;
  }
  const began = run.asked[0]?.seq ?? 1;
  const words = [{ words: usersWordsIn(run.request) }];
  // A quick model answers before its last results are on disk.
  await log.flush();
  const since = await readSeen(db, log.sessionId, began + 1, NO_LIMIT, NO_LIMIT);
  // After a crash this run's own check may be there already.
  const own = since.filter(({ type }) => type !== 'figures.checked');
  const figures = await checked([...words, ...seenIn(own)]);
  if (figures.every(({ source }) => source)) return figures;
  const earlier = await readSeen(db, log.sessionId, began - REACH.events, began, REACH.results);
  return checked([...words, ...seenIn([...earlier, ...own])]);
}

/** A hook that ties each figure of an answer to its source. A child's prose is for a model, and is not checked. */
export const checkAnswer = (isData: IsData) => async (scope: Scope) => {
  const { run, log } = scope;
  const answer = textOf(run.lastWord?.content ?? []);
  const stated = run.request.parentId ? [] : statedIn(answer);
  if (!stated.length) return;
  const figures = await figuresOf(scope, answer, stated, isData).catch((error) => {
    if (outageIn(error)) throw error;
    // A check that breaks vouches for nothing, and must not cost the answer.
    report('the figure check', error);
    return checkFigures(answer, [], isData);
  });
  log.append({ runId: run.id, type: 'figures.checked', data: { figures } });
};
