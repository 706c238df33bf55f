import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import { type Client, openClient } from './client';
import type { Connection } from './connection';
import { packageFile } from './package-file';
import { createPool, type Pool } from './pool';

const TRIES = 3;

const lastCheckpoint = async (pool: Pool): Promise<string> =>
  (await pool.use(({ query }) => query('select checkpoint_lsn from pg_control_checkpoint()'))).rows[0]?.checkpoint_lsn;

/**
 * Copies the embedded database's folder while it is written to. The write-ahead log is copied last, so the copy opens
 * as after a crash: replaying from the checkpoint mends whatever changed meanwhile. That holds only while no later
 * checkpoint has moved the start of the replay.
 */
async function copyCluster(pool: Pool, from: string, to: string): Promise<void> {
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

const IS_LOG_LONG = `select from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > ${64 * 2 ** 20}`;

/** PGlite takes no lock, and two processes on one folder lose writes. The kernel releases this one on any exit. */
function lock(home: string): number {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const file = openSync(join(home, 'database.lock'), 'a');
  // Beside the lock, since on Windows nobody else can read a locked file.
  const note = join(home, 'database.holder');
  if (tryLock(file)) {
    writeFileSync(note, `\`finbayes ${process.argv[2]}\` (process ${process.pid})`);
    return file;
  }
  closeSync(file);
  const holder = readFileSync(note, { encoding: 'utf8', flag: 'a+' }) || 'another FinBayes process';
  throw new Error(
    `The database in ${home} is already in use by ${holder}. Stop that one, or set FINBAYES_HOME to another folder. ` +
      'Commands that start while `finbayes serve` runs share its database.',
  );
}

/** Carries Postgres's wire protocol to the thread and back, so that one driver serves both databases. */
function socketTo(thread: Worker): Duplex {
  const socket = new Duplex({
    read() {},
    writev(chunks, done) {
      // A copy of its own: a small Buffer is a view of a shared pool, all of which would be cloned.
      const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk)));
      thread.postMessage(bytes, [bytes.buffer]);
      done();
    },
    final(done) {
      this.push(null);
      done();
    },
  });
  const receive = (bytes: Uint8Array) => socket.push(bytes);
  thread.on('message', receive);
  return socket.once('close', () => thread.off('message', receive));
}

async function start(folder: string) {
  const thread = new Worker(packageFile('dist/embedded-thread.js'), { workerData: folder });
  await once(thread, 'message');
  const connect = () =>
    openClient('postgres://postgres@embedded/postgres', { ssl: false, socket: () => socketTo(thread) });
  return { thread, connect };
}

/** The one connection cannot be spared for long, so a long read gets a copy of the database and a thread of its own. */
async function openCopy(pool: Pool, folder: string, copy: string): Promise<Client> {
  const discard = () => rm(copy, { recursive: true, force: true });
  await copyCluster(pool, folder, copy);
  const { thread, connect } = await start(copy).catch((error) => discard().then(() => Promise.reject(error)));
  return { ...(await connect()), close: () => thread.terminate().then(discard) };
}

/**
 * Postgres's checkpointer is a process of its own, which PGlite lacks, so nothing else trims the write-ahead log. It is
 * looked at within a second of any use.
 */
function trimLogOf(pool: Pool) {
  let isLookDue = false;
  let copying = 0;
  async function trim({ query }: Client) {
    if (!copying && (await query(IS_LOG_LONG)).rowCount) await query('checkpoint');
  }
  function look() {
    isLookDue = false;
    // Whatever fails a checkpoint fails the callers' statements too, and they report it.
    pool.use(trim).catch(() => {});
  }
  return {
    use<T>(work: (client: Client) => Promise<T>) {
      if (!isLookDue) setTimeout(look, 1000).unref();
      isLookDue = true;
      return pool.use(work);
    },
    /** A checkpoint would spoil a copy that is being made. */
    postponeDuring<T>(work: () => Promise<T>) {
      copying++;
      return work().finally(() => copying--);
    },
  };
}

export async function openEmbedded(home: string): Promise<Connection> {
  const lockFile = lock(home);
  const [folder, copies] = [join(home, 'database'), join(home, 'database.copies')];
  // Nothing is awaited before the thread is made, so that it starts while the caller is busy loading code.
  rmSync(copies, { recursive: true, force: true });
  const { thread, connect } = await start(folder).catch((error) => {
    closeSync(lockFile);
    throw error;
  });
  thread.once('exit', () => closeSync(lockFile));
  // Nothing can go on without it, and the next start recovers from its log.
  thread.once('exit', (code) => code && process.exit(code));
  const pool = createPool(connect, 1);
  const { use, postponeDuring } = trimLogOf(pool);
  return {
    kind: 'embedded',
    use,
    // The lock means that no other process exists to hear from.
    async listen() {},
    openReader: () => postponeDuring(() => openCopy(pool, folder, join(copies, randomUUID()))),
    async close() {
      await pool.close();
      thread.postMessage(null);
      await once(thread, 'exit');
    },
  };
}
