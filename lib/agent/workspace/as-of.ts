import { sql } from 'drizzle-orm';
import { files } from '@/db/schema/workspace';
import { endOfDay } from '../as-of';

/** Whoever reads the workspace: a tool's context will do. */
export type Reader = { asOf?: string; run?: { id: string } };

const threadOf = (runId: unknown) => sql`(
  select thread_id from runs run join runs root on root.id = run.root_id join sessions on sessions.id = root.session_id
  where run.id = ${runId})`;

/** A file's newest version, or on a past day the newest that was there then or that the reader's own chat wrote. */
export function versionSeenBy({ asOf, run }: Reader) {
  if (!asOf) return files.version;
  return sql`(
    select max(seen.version) from file_versions seen
    where seen.file_id = ${files.id} and (
      seen.created_at <= ${endOfDay(asOf)}
      or seen.restored_from is null and ${threadOf(sql`seen.run_id`)} = ${threadOf(run?.id ?? null)}))`;
}
