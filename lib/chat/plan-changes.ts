export type PlanLine = { text: string; change?: 'added' | 'moved' | 'removed' };

/** The lines of `now` in order, then those that only `before` had. A line that was reworded is removed and added. */
export function changesFrom(before: string[], now: string[]): PlanLine[] {
  const unmatched: (string | null)[] = [...before];
  let furthest = -1;
  const lines = now.map((text): PlanLine => {
    const place = unmatched.indexOf(text);
    if (place < 0) return { text, change: 'added' };
    unmatched[place] = null;
    furthest = Math.max(furthest, place);
    return place < furthest ? { text, change: 'moved' } : { text };
  });
  return [...lines, ...unmatched.flatMap((text): PlanLine[] => (text === null ? [] : [{ text, change: 'removed' }]))];
}
