import type { EventOf } from '@/lib/log/events';
import type { Child, ChildEnd, Plan } from '@/lib/log/tree-events';
import { isLocal } from '../models/local';
import { rootModelOf } from '../models/privacy';
import type { OpenCall } from '../run-state';
import { type Scope, Waiting } from '../scope';
import { childKey, startChildren, unfinishedChildren } from './children';
import { extractOf } from './extract';

export type ChildTask = Pick<Child, 'key' | 'role' | 'title'> & { message: string; after?: string[]; seconds?: number };

type Recordable = 'research.planned' | 'research.ended';

/** Thrown by a call that cannot go on yet. */
export class Pending extends Error {
  readonly wants: { background?: boolean; plan?: Plan };

  constructor(wants: Pending['wants']) {
    super();
    this.wants = wants;
  }
}

/**
 * What a call knows of its children. The call's code runs from its first line each time a child reports, and finds
 * what it asked for before in the log. So it keeps no state, waits without a worker, and repeats nothing after a crash.
 */
export function openTree(scope: Scope, call?: OpenCall) {
  const { agent, run, log } = scope;
  const callId = call?.id ?? null;
  const wanted: ChildTask[] = [];

  function wait(wants: Pending['wants'] = {}): never {
    throw new Pending(wants);
  }

  const tree = {
    /** How the child with this key ended. If it has not begun, it begins as soon as there is room. */
    child(task: ChildTask): ChildEnd | undefined {
      const known = run.children.byKey.get(childKey(callId, task.key));
      if (!known) wanted.push(task);
      return known?.end;
    },
    wait,
    needsApproval: run.request.mode === 'plan',
    /** What the person said to the call's n-th plan, counting from 0. */
    decision: (n: number, plan: Plan) => call?.plans?.[n] ?? wait({ plan }),
    extract: () => extractOf(scope),
    recordOnce<Type extends Recordable>(type: Type, data: Omit<EventOf<Type>['data'], 'callId'>) {
      if (!call?.recorded?.includes(type))
        log.append({ runId: run.id, type, data: { callId, ...data } } as EventOf<Type>);
    },
  };

  async function startWanted() {
    if (!wanted[0]) return;
    const most = agent.children.sideBySide ?? (await usualSideBySide(scope, wanted[0]));
    const room = most - unfinishedChildren(run).length;
    if (room > 0) await startChildren(scope, callId, wanted.slice(0, room));
  }

  return { tree, startWanted };
}

export type Tree = ReturnType<typeof openTree>['tree'];

/** A model on this computer answers one call at a time, and children that queued for it would run out of time. */
async function usualSideBySide(scope: Scope, { role }: ChildTask): Promise<number> {
  // A model that is not set up is for the child to report.
  const model = await scope.agent.models.resolve({ role, otherwise: rootModelOf(scope) }).catch(() => undefined);
  return model && isLocal(model) ? 2 : 8;
}

/** Leaves the run until a child reports, unless one has since the count of reports was `heard`. */
export function standBy({ run, log }: Scope, heard: number): void {
  if (run.children.heard !== heard || run.superseded) return;
  log.append({ runId: run.id, type: 'run.waiting', data: {} });
  throw new Waiting();
}
