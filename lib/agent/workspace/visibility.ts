import { sql } from 'drizzle-orm';
import { files } from '@/db/schema/workspace';
import { endOfDay } from '@/lib/base/days';
import { HOLDER, readableBy } from '../models/privacy';

/** Whoever reads the workspace: a tool's context will do. */
export type Reader = { asOf?: string; run?: { id: string; reader?: string } };

const threadOf = (runId: unknown) => sql`(
  select thread_id from runs run join runs root on root.id = run.root_id join sessions on sessions.id = root.session_id
  where run.id = ${runId})`;

const isNamedIn = (runId: unknown) => sql`exists (
  select from runs asked join sessions on sessions.id = asked.session_id
  where thread_id = ${threadOf(runId)} and asked.parent_id is null and strpos(asked.message, ${files.path}) > 0)`;

/** An upload that the user named in this chat is as much theirs to bring into a past day as their words are. */
const isAttachedIn = (runId: unknown) =>
  sql`seen.version = 1 and seen.run_id is null and seen.outside_text and ${isNamedIn(runId)}`;

/** A file that a local chat wrote or was sent reaches another provider only in a chat where the user names it. */
export function isShownTo({ run }: Reader) {
  if (!run) return undefined;
  const isPrivate = sql`not ${readableBy(run, HOLDER)}`;
  const written = sql`exists (
    select from file_versions seen join runs held on held.id = seen.run_id
    where seen.file_id = ${files.id} and ${isPrivate} and ${threadOf(sql`held.id`)} <> ${threadOf(run.id)})`;
  const sent = sql`starts_with(${files.path}, 'attachments/') and exists (
    select from unnest(array(
      select message from runs held where owner_id = (select owner_id from runs where id = ${run.id})
      and origin = 'person' and parent_id is null and strpos(message, 'attachments/') > 0 and ${isPrivate}
    )) message where strpos(message, ${files.path}) > 0)`;
  return sql`(not (${written} or ${sent}) or ${isNamedIn(run.id)})`;
}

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
