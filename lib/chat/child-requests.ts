import type { LogEvent } from '@/lib/log/events';
import type { Asked, Call } from './calls';

/** A descendant's call that needs a person. Its id is the approval's. */
export type ChildRequest = { runId: string; role: string; call: Call; approval: Asked };

/** Follows what a run's descendants ask. `advance` gives each request that it changed, as it now stands. */
export function followChildRequests() {
  const requests = new Map<string, ChildRequest>();

  function settle(id: string, decision: Pick<Asked, 'status' | 'note'>): ChildRequest[] {
    const request = requests.get(id);
    if (request?.approval.status !== 'pending') return [];
    const settled = { ...request, approval: { ...request.approval, ...decision } };
    requests.set(id, settled);
    return [settled];
  }

  function advance(event: LogEvent): ChildRequest[] {
    switch (event.type) {
      case 'child.asked': {
        const { id, runId, role, tool, input, kind, reason, revision } = event.data;
        const approval: Asked = { id, kind, reason, revision, status: 'pending', note: null };
        const request: ChildRequest = { runId, role, call: { id, name: tool, input, status: 'waiting' }, approval };
        requests.set(id, request);
        return [request];
      }
      case 'child.answered':
        return settle(event.data.id, event.data);
      // The children of a run that ends withdraw their requests only after its last event.
      case 'run.finished':
        return [...requests.keys()].flatMap((id) => settle(id, { status: 'cancelled', note: null }));
      default:
        return [];
    }
  }

  return { advance, all: () => [...requests.values()] };
}
