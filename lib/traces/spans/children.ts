import type { LogEvent } from '@/lib/log/events';
import type { TreeNode } from '@/lib/log/tree';
import type { Draft } from './draft';
import { type ChildSpan, RUN_SPAN, type RunSpan, type Span, type WaitSpan } from './types';

/** Folds the events by which a run leads others. The children's own rows come from `withChildren`. */
export function followChildren(draft: Draft) {
  const awaited = new Set<string>();
  let waitId = '';

  /** One wait lasts for as long as any descendant has a question open. */
  function add(event: LogEvent) {
    switch (event.type) {
      case 'child.asked':
        if (!awaited.size) {
          waitId = `asked-${event.seq}`;
          draft.put({ ...draft.begin(waitId), kind: 'wait', reason: 'asked' });
        }
        awaited.add(event.data.id);
        draft.change(waitId);
        return draft.change<RunSpan>(RUN_SPAN, () => ({ status: 'waiting' }));
      case 'child.answered':
        awaited.delete(event.data.id);
        draft.change<WaitSpan>(waitId, () => ({ end: awaited.size ? null : draft.now() }));
        return draft.change<RunSpan>(RUN_SPAN, () => ({ status: awaited.size ? 'waiting' : 'running' }));
      case 'run.finished':
        return awaited.size ? draft.change<WaitSpan>(waitId, () => ({ end: draft.now() })) : undefined;
      case 'research.planned':
      case 'research.ended':
        return draft.change(event.data.callId);
      case 'route.decided':
      case 'run.waiting':
      case 'child.started':
      case 'child.finished':
        return draft.change(RUN_SPAN);
    }
  }

  return { add, isAsking: () => awaited.size > 0 };
}

/** These children of a run, each followed by its descendants. */
export const withDescendants = (tree: TreeNode[], children: TreeNode[]): TreeNode[] =>
  children.flatMap((child) => [child, ...descendantsOf(tree, child.id)]);

export const descendantsOf = (tree: TreeNode[], id: string): TreeNode[] =>
  withDescendants(
    tree,
    tree.filter(({ parentId }) => parentId === id),
  );

/** A run's spans, with a row for each descendant under the call that caused it. The Router's is under the run. */
export function withChildren(spans: Span[], tree: TreeNode[], runId: string): Span[] {
  const children = tree.filter(({ parentId }) => parentId === runId);
  const told = spans[0]?.events.filter((event) => event.type === 'child.started' || event.type === 'child.finished');
  if (!children.length || !told) return spans;

  const spansOf = (node: TreeNode, parent: Span): ChildSpan[] => {
    const { id, status, createdAt, finishedAt } = node;
    const span: ChildSpan = {
      ...{ id, parentId: parent.id, depth: parent.depth + 1, kind: 'child', status, node },
      ...{ start: Date.parse(createdAt), end: finishedAt ? Date.parse(finishedAt) : null },
      events: told.filter(({ data }) => data.id === id),
    };
    return [span, ...tree.flatMap((below) => (below.parentId === id ? spansOf(below, span) : []))];
  };

  const placed = [...spans];
  for (const child of children) {
    const parent = spans.find(({ id }) => id === (child.callId ?? RUN_SPAN));
    if (!parent) continue;
    const added = spansOf(child, parent);
    const from = placed.indexOf(parent) + 1;
    const comesLater = ({ depth, start }: Span) =>
      depth <= parent.depth || (depth === parent.depth + 1 && start > Date.parse(child.createdAt));
    const next = placed.slice(from).findIndex(comesLater);
    placed.splice(next < 0 ? placed.length : from + next, 0, ...added);
  }
  return placed;
}
