import type { Database } from '@/db/database';
import type { CallingRun } from '../tools/tool';

// The same events that set `hasOutsideText` in session-state.ts.
const MARKED = `
  select from runs join events using (session_id) where runs.id = any($1) and case type
    when 'context.marked' then true
    when 'child.finished' then data ->> 'hasOutsideText' = 'true'
    when 'run.queued' then 'true' in (data ->> 'outsideText', data #>> '{inherits,hasOutsideText}') end
  limit 1`;

/** For a tool that gives what other runs wrote. If outside text was in any of their sessions, it is now in the reader's. */
export async function passMarkOn(db: Database, writerIds: string[], reader: CallingRun | undefined): Promise<void> {
  if (reader && (await db.raw(MARKED, [writerIds])).rowCount) reader.markOutsideText();
}
