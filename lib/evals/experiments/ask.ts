import type { Arm } from '@/db/schema/evals';
import type { Toolbox } from '@/lib/agent/tools/toolbox';
import { WEB_TOOLS } from '@/lib/agent/web/names';
import { SAMPLE } from '@/lib/finance/sources/sources';
import type { Backend } from '@/lib/queue/queue';
import { submit } from '@/lib/sessions/submit';
import type { Case } from '../case';
import type { FrozenIn } from '../frozen';

/** Tools that could bring in figures from beyond the sample. Those of MCP servers have `__` in their names. */
const readsElsewhere = (tool: string) => [...WEB_TOOLS, 'search_history'].includes(tool) || tool.includes('__');

export type Asking = { backend: Backend; tools: Toolbox; ownerId: string; given: Case; arm: Arm; trial: FrozenIn };

/** Sends one of a case's turns, the first to a new session, and gives its run's id. */
export async function ask({ backend, tools, ownerId, given, arm, trial }: Asking, turn: number, sessionId?: string) {
  const { data, asOf, frozen: calls = [] } = given;
  const { ask: message = '', schema } = given.turns[turn] ?? {};
  const isLive = data === 'live';
  const { experimentId, place } = trial;
  const offline = [...tools.keys()].filter((name) => !readsElsewhere(name) || calls.some(({ tool }) => tool === name));
  const { id } = await submit(backend, ownerId, {
    ...{ message, schema, sessionId, asOf, model: arm.model, lessons: arm.lessons },
    origin: 'eval',
    mode: arm.mode ?? given.mode,
    tools: given.tools ?? (isLive ? undefined : offline),
    dataset: isLive ? undefined : SAMPLE,
    frozen: data === 'frozen' || calls.length ? { experimentId, place } : undefined,
  });
  return id;
}
