import type { ToolOutcome } from '@/lib/log/events';
import type { OpenCall } from '../run-state';
import type { Scope } from '../scope';
import { callContext } from '../tools/calling-run';
import { failure, success } from '../tools/outcome';
import type { BoundTool } from '../tools/toolbox';
import { openTree, Pending } from './tree';

/** Takes a call that leads children as far as their results so far allow. */
export async function lead(scope: Scope, tool: BoundTool, call: OpenCall): Promise<ToolOutcome | Pending> {
  const { tree, startWanted } = openTree(scope, call);
  try {
    const context = { ...callContext(scope, call), tree };
    return success(tool, call.id, await tool.call(call.input, context));
  } catch (error) {
    scope.signal.throwIfAborted();
    if (!(error instanceof Pending)) return failure(scope, tool, error);
    await startWanted();
    return error;
  }
}
