// The Planner's reply: a DAG of Explore tasks, and nothing else.

import { createHash } from 'node:crypto';
import { z } from 'zod';
import { gistOf } from '@/lib/base/text';
import type { ExploreTask } from '@/lib/log/tree-events';

const MAX_TASKS = 8;

const text = (max: number) => z.string().trim().min(1).max(max);

const task = z.strictObject({
  id: text(40),
  question: text(2000),
  dependsOn: z.array(text(40)).max(MAX_TASKS).default([]),
  artifact: text(500),
});

const sortedSet = (texts: string[]) => [...new Set(texts)].sort();

/** Tasks that ask the same question become the one with the lowest id. */
function merged(tasks: ExploreTask[]): ExploreTask[] {
  const sorted = tasks.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const twinsOf = (one: ExploreTask) => sorted.filter((other) => gistOf(other.question) === gistOf(one.question));
  const keptId = new Map(sorted.map((one) => [one.id, twinsOf(one)[0]?.id]));
  return sorted
    .filter(({ id }) => keptId.get(id) === id)
    .map((kept) => {
      const twins = twinsOf(kept);
      const needed = twins.flatMap(({ dependsOn }) => dependsOn.flatMap((id) => keptId.get(id) ?? []));
      return {
        id: kept.id,
        question: kept.question,
        dependsOn: sortedSet(needed).filter((id) => id !== kept.id),
        artifact: sortedSet(twins.map(({ artifact }) => artifact)).join('; '),
      };
    });
}

/** Each task after those that it depends on. Tasks on or behind a cycle are left out. */
function inOrder(tasks: ExploreTask[]): ExploreTask[] {
  const ordered: ExploreTask[] = [];
  const isPlaced = (id: string) => ordered.some((placed) => placed.id === id);
  for (;;) {
    const ready = tasks.filter(({ id, dependsOn }) => !isPlaced(id) && dependsOn.every(isPlaced));
    if (!ready.length) return ordered;
    ordered.push(...ready);
  }
}

function flawOf(tasks: ExploreTask[]): string | undefined {
  const ids = tasks.map(({ id }) => id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated) return `the id "${repeated}" is used twice. Give each task its own, such as t1 and t2`;
  const unknown = tasks.flatMap(({ dependsOn }) => dependsOn).find((id) => !ids.includes(id));
  if (unknown) return `dependsOn names "${unknown}", which is no task's id`;
  for (const graph of [tasks, merged(tasks)]) {
    const ordered = inOrder(graph);
    const stuck = graph.filter((one) => !ordered.includes(one)).map(({ id }) => id);
    if (stuck.length) return `a cycle of dependencies keeps these from starting: ${stuck.join(', ')}`;
  }
  return undefined;
}

export const exploration = z.object({
  tasks: z
    .array(task)
    .min(1)
    .max(MAX_TASKS)
    // Small models repeat a task word for word, and again when told so.
    .overwrite((tasks) => [...new Map(tasks.map((one) => [JSON.stringify(one), one])).values()])
    .superRefine((tasks, context) => {
      const flaw = tasks.length <= MAX_TASKS && flawOf(tasks);
      if (flaw) context.addIssue(flaw);
    }),
});

/** The one form of a valid plan, whatever the order of its tasks, and a hash of that. */
export function normalize(given: ExploreTask[]): { tasks: ExploreTask[]; digest: string } {
  const tasks = inOrder(merged(given));
  return { tasks, digest: createHash('sha256').update(JSON.stringify(tasks)).digest('hex').slice(0, 16) };
}
