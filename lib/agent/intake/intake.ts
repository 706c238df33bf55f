import { z } from 'zod';
import type { Route } from '@/db/schema/log';
import { cut } from '@/lib/base/text';
import type { ChildEnd } from '@/lib/log/tree-events';
import type { Scope } from '../scope';
import { brief } from '../subagents/brief';
import { openTree, standBy } from '../subagents/tree';
import { newCallId } from '../tools/call-id';
import { dispatch } from '../tools/dispatch';
import { gate } from './gate';
import { isAcknowledgement } from './short-replies';

const SURE = 0.7;
const MAX_REQUEST_LENGTH = 8000;

export const routerReply = z.object({
  route: z.enum(['fast', 'orchestrated']),
  reason: z.string().max(1000),
  confidence: z.number().min(0).max(1),
  axes: z.array(z.string().max(300)).max(8).default([]),
});

/** How long the Router has or, in a replay, what came of asking it. Undefined where it has no model. */
type Router = { seconds: number } | { said: Route } | undefined;

function byRule({ session, run, tools }: Scope, router: Router): Route | undefined {
  const { mode = 'auto', message } = run.request;
  if (!tools.has('research')) return { route: 'fast', by: 'default', cause: 'no_research' };
  // A chat keeps its mode, so "thanks" comes in the mode of the research that it thanks for.
  const isReply = () => session.history.entries.some((entry) => entry.message.role === 'assistant');
  if (mode !== 'quick' && isAcknowledgement(message) && isReply())
    return { route: 'fast', by: 'gate', cause: 'plain_question' };
  if (mode !== 'auto') return { route: mode === 'quick' ? 'fast' : 'orchestrated', by: 'mode', cause: mode };
  const ruling = gate(message);
  if (ruling) return { ...ruling, by: 'gate' };
  return router ? undefined : { route: 'fast', by: 'default', cause: 'no_router' };
}

function byRouter(end: ChildEnd): Route {
  const fallback = { route: 'orchestrated', by: 'fallback' } as const;
  if (end.status !== 'done') {
    return {
      ...fallback,
      cause: end.status === 'timed_out' ? 'router_late' : 'router_failed',
      reason: end.error.message,
    };
  }
  const { route, ...said } = routerReply.parse(end.output);
  return said.confidence < SURE
    ? { ...fallback, cause: 'router_unsure', ...said }
    : { route, by: 'router', cause: 'router_sure', ...said };
}

async function askRouter(scope: Scope, router: Router): Promise<Route> {
  if (router && 'said' in router) return router.said;
  for (;;) {
    const { request } = scope.run;
    const { heard } = scope.run.children;
    const { tree, startWanted } = openTree(scope);
    const message = brief({ conversation: tree.extract(), request: cut(request.message, MAX_REQUEST_LENGTH) });
    const end = tree.child({ key: 'route', role: 'router', title: request.message, message, ...router });
    if (end) return byRouter(end);
    await startWanted();
    standBy(scope, heard);
  }
}

/** A hook that picks the run's route before its first step. The user's words are left as they are. */
export const intake = (router: Router) => async (scope: Scope) => {
  const { run, log } = scope;
  if (run.route || run.spent.steps) return;
  const route = byRule(scope, router) ?? (await askRouter(scope, router));
  log.append({ runId: run.id, type: 'route.decided', data: route });
  if (route.route === 'fast') return;
  const input = { goal: run.request.message, ...(route.axes?.length && { axes: route.axes }) };
  log.append({
    runId: run.id,
    type: 'engine.called',
    data: { type: 'tool-call', id: newCallId(), name: 'research', input },
  });
  await dispatch(scope);
};
