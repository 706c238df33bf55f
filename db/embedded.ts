import { once } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import pg from 'pg';
import type { Connection } from './connection';
import { packageFile } from './package-file';

/** PGlite takes no lock, and two processes on one folder lose writes. The kernel releases this one on any exit. */
function lock(home: string): number {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const file = openSync(join(home, 'database.lock'), 'a');
  if (tryLock(file)) return file;
  closeSync(file);
  throw new Error(
    `The database in ${home} is already in use by another FinBayes process. Stop that one, or set FINBAYES_HOME to another folder.`,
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
  thread.on('message', (bytes: Uint8Array) => socket.push(bytes));
  const connect = () => process.nextTick(() => socket.emit('connect'));
  return Object.assign(socket, { connect, setNoDelay() {}, ref() {}, unref() {} });
}

export async function openEmbedded(home: string): Promise<Connection> {
  const lockFile = lock(home);
  const thread = new Worker(packageFile('dist/embedded-thread.js'), { workerData: join(home, 'database') });
  thread.once('exit', () => closeSync(lockFile));
  await once(thread, 'message');
  const pool = new pg.Pool({
    stream: () => socketTo(thread),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  return {
    kind: 'embedded',
    pool,
    // The lock means that no other process exists to hear from.
    async listen() {},
    async close() {
      await pool.end();
      thread.postMessage(null);
      await once(thread, 'exit');
    },
  };
}
