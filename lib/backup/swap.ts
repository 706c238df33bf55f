import { setTimeout as sleep } from 'node:timers/promises';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { ownTables } from '@/db/migrate';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';

const TRIES = 20;
const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

const FUNCTIONS = `
  select format('%I(%s)', proname, pg_get_function_identity_arguments(oid)) as signature
  from pg_proc where pronamespace = $1::regnamespace`;

/** What the running processes rely on. No worker's hold stays good, and each takes a prompt that it stored to be there. */
const carryOver = (stage: string) => `
  update ${stage}.sessions restored set epoch = live.epoch + 1 from sessions live
  where live.id = restored.id and restored.epoch <= live.epoch;
  insert into ${stage}.prompts select * from prompts where owner_id in (select id from ${stage}.users) on conflict do nothing;
  insert into ${stage}.workers select * from workers`;

async function moveIn(db: Database, stage: string, tables: string[]) {
  const live: string = (await db.raw('select quote_ident(current_schema()) as name')).rows[0]?.name;
  await db.raw(`drop table ${tables}, ${stage}.migrations`);
  for (const table of tables) await db.raw(`alter table ${stage}.${table} set schema ${live}`);
  for (const { signature } of (await db.raw(FUNCTIONS, [stage])).rows)
    await db.raw(`drop function ${signature}; alter function ${stage}.${signature} set schema ${live}`);
  // No cascade: a kind of object that was not moved must fail the restore, and not vanish.
  await db.raw(`drop schema ${stage}`);
}

type Steps = { before(): Promise<void>; after(): Promise<void> };

/** Puts the staged tables in the place of the live ones, in one transaction that copies none of their rows. */
export async function swapIn({ db, queue }: Backend, stage: string, { before, after }: Steps): Promise<void> {
  const tables = ownTables().map(quoted);
  async function swap() {
    // Shorter than the wait for a deadlock, so that this is the one to step back and not a run.
    await db.raw(`set local lock_timeout = '300ms'; lock table ${tables}; set local lock_timeout = 0`);
    await before();
    await db.raw(carryOver(stage));
    await moveIn(db, stage, tables);
    // The queue is no part of a backup: a job only says that a session has work, and the session's row says so too.
    for (const { id } of (await db.raw('select id from sessions where job_id is not null')).rows)
      await queue.reissue(id);
    await after();
  }
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await db.transaction(swap);
    } catch (error) {
      if (![LOCK_NOT_AVAILABLE, DEADLOCK].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await sleep(Math.random() * 1000);
    }
  }
  throw new AppError('conflict', 'The database is busy, perhaps with a backup, so nothing was restored. Try again.');
}
