import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { ownTables } from '@/db/migrate';
import { OWNER_ID } from '@/lib/auth/users';
import type { Backend } from '@/lib/queue/queue';

const FUNCTIONS = `
  select format('%I(%s)', proname, pg_get_function_identity_arguments(oid)) as signature
  from pg_proc where pronamespace = $1::regnamespace`;

/** What the running processes rely on. No worker's hold stays good, and each takes a prompt that it stored to be there. */
const carryOver = (stage: string) => `
  update ${stage}.sessions restored set epoch = live.epoch + 1 from sessions live
  where live.id = restored.id and restored.epoch <= live.epoch;
  insert into ${stage}.prompts select * from prompts where owner_id in (select id from ${stage}.users) on conflict do nothing;
  insert into ${stage}.workers select * from workers`;

/**
 * A backup cannot know what was revoked after it was made. So the users that this installation already has keep their
 * present access, and the others get none. Only in a move is the backup the last word on them.
 */
function keepAccess(stage: string, move: boolean) {
  // The owner has the same id in every installation.
  const known = `(select id from ${stage}.users join users using (id, created_at))`;
  const distrusted = move ? known : `(select id from ${stage}.users)`;
  return `
    update ${stage}.users restored set role = live.role, disabled = live.disabled from users live
    where (live.id, live.created_at) = (restored.id, restored.created_at);
    delete from ${stage}.tokens where kind = 'browser' or owner_id in ${distrusted};
    insert into ${stage}.tokens select * from tokens
    where owner_id in ${known} or (kind = 'browser' and owner_id = '${OWNER_ID}') on conflict do nothing;
    delete from ${stage}.passwords where user_id in ${distrusted};
    insert into ${stage}.passwords select * from passwords where user_id in ${known};
    delete from ${stage}.pairings
    where owner_id in ${distrusted} and (app, sender_id, owner_id) not in (select app, sender_id, owner_id from pairings);
    delete from ${stage}.pairing_codes;
    update ${stage}.triggers restored set salt = live.salt from triggers live where live.id = restored.id`;
}

/** The installation that the backup came from may still be running. */
async function pause(db: Database) {
  await db.raw("update occurrences set state = 'abandoned' where state = 'pending'");
  return {
    triggers: (await db.raw("update triggers set status = 'paused' where status = 'active'")).rowCount,
    chatApps: (await db.raw('update chat_apps set paused = true')).rowCount,
  };
}

const LOCKED_OUT = `
  select from users where id <> '${OWNER_ID}' and not disabled and not exists (select from passwords where user_id = users.id)`;

async function moveIn(db: Database, stage: string) {
  const tables = ownTables().map(quoted);
  const live: string = (await db.raw('select quote_ident(current_schema()) as name')).rows[0]?.name;
  await db.raw(`drop table ${tables}, ${stage}.migrations; drop function ${stage}.hold_writes`);
  for (const table of tables) await db.raw(`alter table ${stage}.${table} set schema ${live}`);
  for (const { signature } of (await db.raw(FUNCTIONS, [stage])).rows)
    await db.raw(`drop function ${signature}; alter function ${stage}.${signature} set schema ${live}`);
  // No cascade: a kind of object that was not moved must fail the restore, and not vanish.
  await db.raw(`drop schema ${stage}`);
}

/** Puts the staged tables in the place of the live ones, and copies none of their rows. Call it with the tables locked. */
export async function swapIn({ db, queue }: Backend, stage: string, move: boolean) {
  await db.raw(carryOver(stage));
  await db.raw(keepAccess(stage, move));
  await moveIn(db, stage);
  const paused = move ? { triggers: 0, chatApps: 0 } : await pause(db);
  // The queue is no part of a backup: a job only says that there is work, and the tables say so too.
  for (const { id } of (await db.raw('select id from sessions where job_id is not null')).rows) await queue.reissue(id);
  await queue.recover();
  return { paused, usersWithoutPassword: (await db.raw(LOCKED_OUT)).rowCount };
}
