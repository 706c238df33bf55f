import { constants } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Pool } from './pool';

const TRIES = 3;

const lastCheckpoint = async (pool: Pool): Promise<string> =>
  (await pool.use(({ query }) => query('select checkpoint_lsn from pg_control_checkpoint()'))).rows[0]?.checkpoint_lsn;

/**
 * Copies the embedded database's folder while it is written to. The write-ahead log is copied last, so the copy opens
 * as after a crash: replaying from the checkpoint mends whatever changed meanwhile. That holds only while no later
 * checkpoint has moved the start of the replay.
 */
export async function copyCluster(pool: Pool, from: string, to: string): Promise<void> {
  const options = { recursive: true, mode: constants.COPYFILE_FICLONE };
  const log = join(from, 'pg_wal');
  for (let tries = 1; ; tries++) {
    await pool.use(({ query }) => query('checkpoint'));
    const checkpoint = await lastCheckpoint(pool);
    try {
      await cp(from, to, { ...options, filter: (path) => path !== log });
      await cp(log, join(to, 'pg_wal'), options);
      if (checkpoint === (await lastCheckpoint(pool))) return;
      throw new Error('The database is changing too fast to be copied. Try again when it is quieter.');
    } catch (error) {
      // A file may also vanish between being listed and being read.
      await rm(to, { recursive: true, force: true });
      if (tries === TRIES) throw error;
    }
  }
}
