import type { Scope } from '@/lib/agent/scope';
import type { Tool } from '@/lib/agent/tools/tool';
import { textOf } from '@/lib/log/events';
import { checkFigures, type IsData } from './evidence';
import { REACH, readSeen, seenIn } from './read-seen';
import { statedIn } from './stated';

const NO_LIMIT = 2 ** 31 - 1;

/** The finance tools that read, the web, and the tools of MCP servers, which have `__` in their names. */
export function dataTools(financeTools: Pick<Tool, 'name' | 'effect'>[], others: string[] = []): IsData {
  const reading = financeTools.filter(({ name, effect }) => effect === 'read' && name !== 'calculate');
  const names = new Set([...reading.map(({ name }) => name), ...others, 'fetch_page', 'web_search']);
  return (tool) => names.has(tool) || tool.includes('__');
}

/** A hook that ties each figure of an answer to its source. A child's prose is for a model, and is not checked. */
export const checkAnswer =
  (isData: IsData) =>
  async ({ agent: { db }, run, log }: Scope): Promise<void> => {
    const answer = textOf(run.lastWord?.content ?? []);
    if (run.request.parentId || !statedIn(answer).length) return;
    const began = run.asked[0]?.seq ?? 1;
    const words = run.request.origin === 'review' ? [] : [{ words: run.request.message }];
    const since = await readSeen(db, log.sessionId, began + 1, NO_LIMIT, NO_LIMIT);
    // After a crash this run's own check may be there already.
    const own = since.filter(({ type }) => type !== 'figures.checked');
    let figures = checkFigures(answer, [...words, ...seenIn(own)], isData);
    if (figures.some(({ source }) => !source)) {
      const earlier = await readSeen(db, log.sessionId, began - REACH.events, began, REACH.results);
      figures = checkFigures(answer, [...words, ...seenIn([...earlier, ...own])], isData);
    }
    log.append({ runId: run.id, type: 'figures.checked', data: { figures } });
  };
