// What runs have used. A run's row holds its own share, and every total over several runs is made here.
import type { Database } from '@/db/database';
import type { RunRow } from './events';

/** The cost is null where any call's price is unknown. */
export type RunUsage = Pick<RunRow, 'inputTokens' | 'cachedTokens' | 'outputTokens' | 'cost'>;

export const ownUsage = ({ inputTokens, cachedTokens, outputTokens, cost }: RunUsage): RunUsage => ({
  inputTokens,
  cachedTokens,
  outputTokens,
  cost,
});

export const addUsage = (a: RunUsage, b: RunUsage): RunUsage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  cachedTokens: a.cachedTokens + b.cachedTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
});

/** SQL for the same sum, over the runs `top` that pass `condition` and all their descendants. */
export const usageOfTrees = (condition: string): string => `(
  with recursive tree as (
    select top.id, top.input_tokens, top.cached_tokens, top.output_tokens, top.cost from runs top where ${condition}
    union all
    select child.id, child.input_tokens, child.cached_tokens, child.output_tokens, child.cost
    from runs child join tree on child.parent_id = tree.id
  )
  select json_build_object('inputTokens', sum(input_tokens), 'cachedTokens', sum(cached_tokens),
    'outputTokens', sum(output_tokens), 'cost', case when count(cost) = count(*) then sum(cost) end) from tree)`;

export const TREE_USAGE = usageOfTrees('top.id = runs.id');

/** By each run's id. */
export async function treeUsages(db: Database, runs: { id: string }[]): Promise<Map<string, RunUsage>> {
  if (!runs.length) return new Map();
  const query = `select id, ${TREE_USAGE} as usage from runs where id = any($1)`;
  const { rows } = await db.raw<{ id: string; usage: RunUsage }>(query, [runs.map(({ id }) => id)]);
  return new Map(rows.map(({ id, usage }) => [id, usage]));
}
