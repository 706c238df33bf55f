import { sql } from 'drizzle-orm';
import { files } from '@/db/schema/workspace';
import { endOfDay } from '@/lib/days';

/** Whoever reads the workspace: a tool's context will do. */
export type Reader = { asOf?: string; run?: { id: string } };

const threadOf = (runId: unknown) => sql`(
  select thread_id from runs run join runs root on root.id = run.root_id join sessions on sessions.id = root.session_id
  where run.id = ${runId})`;

/** An upload that the user named in this chat is as much theirs to bring into a past day as their words are. */
const isAttachedIn = (runId: unknown) => sql`
  seen.version = 1 and seen.run_id is null and seen.outside_text and exists (
    select from runs asked join sessions on sessions.id = asked.session_id
    where thread_id = ${threadOf(runId)} and asked.parent_id is null and strpos(asked.message, ${files.path}) > 0)`;

/** A file's newest version, or on a past day the newest that was there then or that the reader's own chat brought. */
export function versionSeenBy({ asOf, run }: Reader) {
  if (!asOf) return files.version;
  return sql`(
    select max(seen.version) from file_versions seen
    where seen.file_id = ${files.id} and (
      seen.created_at <= ${endOfDay(asOf)}
      or ${isAttachedIn(run?.id ?? null)}
      or seen.restored_from is null and ${threadOf(sql`seen.run_id`)} = ${threadOf(run?.id ?? null)}))`;
}
