import { and, eq, isNotNull, or, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { cut } from '@/lib/base/text';
import { criticalPath } from './critical-path';
import { callsOf, type ModelReply } from './events';
import type { Child } from './tree-events';
import { addUsage, type RunUsage } from './usage';

const GIST_LENGTH = 200;

const columns = {
  ...{ id: runs.id, sessionId: runs.sessionId, parentId: runs.parentId, callId: runs.callId, role: runs.role },
  ...{ status: runs.status, stopReason: runs.stopReason, error: runs.error, model: runs.model, steps: runs.steps },
  ...{ inputTokens: runs.inputTokens, cachedTokens: runs.cachedTokens, outputTokens: runs.outputTokens },
  ...{ cost: runs.cost, createdAt: runs.createdAt, finishedAt: runs.finishedAt },
  gist: sql<string | null>`left(${runs.answer}, ${GIST_LENGTH})`,
  verdict: sql<'accepted' | 'failed' | 'replan' | null>`case
    when runs.role = 'verifier' then runs.output ->> 'verdict'
    when runs.role = 'executor' and runs.output ->> 'reason' is not null then 'replan' end`,
  started: sql<Child[] | null>`(
    select json_agg(data order by seq) from events
    where session_id = runs.session_id and seq >= runs.first_seq and seq <= coalesce(runs.last_seq, 2147483647)
      and run_id = runs.id and type = 'child.started')`,
  /** Of a run that is going: its last reply, or the request that has none yet. */
  latest: sql<Partial<ModelReply> | null>`case when runs.finished_at is null then (
    select data from events
    where session_id = runs.session_id and run_id = runs.id and type in ('model.requested', 'model.responded')
    order by seq desc limit 1) end`,
};

/** A retry or a fork begins with children that another run had. They are shown, and their usage stays that run's. */
const rootsOfChildren = (rootId: string) => sql`array(
  select child.root_id from runs root
  join events on events.session_id = root.session_id and seq >= root.first_seq and seq <= coalesce(root.last_seq, 2147483647)
    and run_id = root.id and type = 'child.started'
  join runs child on child.id = (data ->> 'id')::uuid
  where root.id = ${rootId})`;

const readRows = (db: Database, rootId: string) =>
  db
    .select(columns)
    .from(runs)
    .where(
      or(eq(runs.id, rootId), and(sql`${runs.rootId} = any(${rootsOfChildren(rootId)})`, isNotNull(runs.parentId))),
    );

type Row = Awaited<ReturnType<typeof readRows>>[number];
type Place = Pick<Child, 'key' | 'title' | 'after'> & { depth: number; critical: boolean };

const shortened = (input: unknown) =>
  cut(
    Object.values(input ?? {})
      .filter((value) => typeof value !== 'object')
      .join(' · '),
    GIST_LENGTH,
  );

function present(row: Row, place: Place, below: RunUsage[]) {
  const { started: _, latest, inputTokens, cachedTokens, outputTokens, cost, createdAt, finishedAt, ...rest } = row;
  return {
    ...rest,
    ...place,
    usage: below.reduce(addUsage, { inputTokens, cachedTokens, outputTokens, cost }),
    /** The calls that it is making. None while its model is at work. */
    calling: callsOf(latest?.content ?? []).map(({ name, input }) => ({ name, gist: shortened(input) })),
    createdAt: createdAt.toISOString(),
    finishedAt: finishedAt?.toISOString() ?? null,
  };
}

export type TreeNode = ReturnType<typeof present>;

/** A root and all its descendants, each straight after its parent or its elder sibling's descendants. */
export async function readTree(db: Database, rootId: string): Promise<TreeNode[]> {
  const rows = new Map((await readRows(db, rootId)).map((row) => [row.id, row]));

  function subtree(row: Row, place: Place): TreeNode[] {
    const children = (row.started ?? []).flatMap((child) => {
      const own = rows.get(child.id);
      return own ? { ...child, own, start: own.createdAt.getTime(), end: own.finishedAt?.getTime() ?? Infinity } : [];
    });
    const path = place.critical ? criticalPath(children) : [];
    const below = children.flatMap((child) => {
      const { own, key, title, after } = child;
      return subtree(own, { key, title, after, depth: place.depth + 1, critical: path.includes(child) });
    });
    const usages = below.flatMap(({ parentId, usage }) => (parentId === row.id ? usage : []));
    return [present(row, place, usages), ...below];
  }

  const root = rows.get(rootId);
  return root ? subtree(root, { key: '', title: '', after: [], depth: 0, critical: true }) : [];
}
