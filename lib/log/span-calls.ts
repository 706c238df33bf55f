import type { LogEvent, ToolCall } from './events';
import type { Draft } from './span-draft';
import { RUN_SPAN, type RunSpan, type ToolSpan } from './span-types';

export function expectCall(draft: Draft, call: ToolCall, parentId: string, inner = false): void {
  const state = { status: 'pending', started: false, resumed: false, background: false } as const;
  draft.put({ ...draft.begin(call.id, parentId), kind: 'tool', call, inner, ...state });
}

/** The events of calls, and of the approvals that they wait for. */
export function addCallEvent(draft: Draft, event: LogEvent): void {
  const now = draft.now();
  switch (event.type) {
    case 'engine.called':
      expectCall(draft, event.data, RUN_SPAN);
      break;
    case 'approval.requested':
      draft.wait('approval', { approval: event.data });
      draft.change<ToolSpan>(event.data.callId, () => ({ status: 'waiting' }));
      draft.change<RunSpan>(RUN_SPAN, () => ({ status: 'waiting' }));
      break;
    case 'approval.decided':
      draft.endWait(event.data);
      // A plan is asked about in the middle of its call.
      draft.change<ToolSpan>(event.data.callId, ({ status, started }) =>
        status === 'waiting' ? { status: started ? 'running' : 'pending' } : {},
      );
      draft.change<RunSpan>(RUN_SPAN, () => ({ status: 'running' }));
      break;
    case 'tool.started': {
      const { callId: id, name, parentId, input = null } = event.data;
      if (parentId) expectCall(draft, { type: 'tool-call', id, name, input }, parentId, true);
      draft.change<ToolSpan>(id, () => ({ status: 'running', started: true, start: now }));
      break;
    }
    case 'tool.finished':
    case 'tool.reported': {
      const outcome = event.data;
      draft.change<ToolSpan>(outcome.callId, ({ started, start }) =>
        outcome.status === 'background'
          ? { status: 'background', background: true }
          : { status: outcome.status, outcome, start: started ? start : now, end: now },
      );
      break;
    }
  }
}
