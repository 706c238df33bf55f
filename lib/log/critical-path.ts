/** Times are in milliseconds, and a child that is still going ends at `Infinity`. */
export type Sibling = { callId: string | null; key: string; after: string[]; start: number; end: number };

const lastToEnd = <Child extends Sibling>(children: Child[]) =>
  children.reduce<Child | undefined>((last, child) => (last && last.end >= child.end ? last : child), undefined);

/** Of one run's children, oldest first, the chain that its time was spent waiting for. */
export function criticalPath<Child extends Sibling>(children: Child[]): Child[] {
  const last = lastToEnd(children);
  return last ? chainTo(last, children) : [];
}

function chainTo<Child extends Sibling>(child: Child, children: Child[]): Child[] {
  const earlier = children.slice(0, children.indexOf(child));
  const needed = lastToEnd(earlier.filter(({ callId, key }) => callId === child.callId && child.after.includes(key)));
  // One that both began and ended while the child could have run was in its way: it had the room, or an earlier call.
  const inTheWay = earlier.filter(({ start, end }) => start >= (needed?.end ?? 0) && end <= child.start);
  const before = lastToEnd(inTheWay) ?? needed;
  return before ? [...chainTo(before, earlier), child] : [child];
}
