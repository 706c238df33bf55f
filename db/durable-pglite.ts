import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { newerRelease } from './newer-release';

/** The only one whose files this PGlite reads. */
const POSTGRES_MAJOR = 19;

/** Postgres will not start without them, and git, zip and some copying tools leave out a folder that is empty. */
const FOLDERS = `
  commit_ts dynshmem logical/mappings logical/snapshots multixact/members multixact/offsets notify replslot serial
  snapshots stat stat_tmp subtrans tblspc twophase wal/archive_status wal/summaries`;

/** The sizes are of the old log that a checkpoint keeps, to be written over. */
const SETTINGS = ['wal_sync_method=fsync', 'min_wal_size=32MB', 'max_wal_size=128MB'];

type HostStream = { nfd?: number };

/** Builds the cluster beside its place and moves it in, so that a first start that is killed leaves no half of one. */
async function create(dataDir: string) {
  const draft = `${dataDir}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const pglite = await PGlite.create(draft);
  await pglite.close();
  for (const entry of fs.readdirSync(draft, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = fs.openSync(`${entry.parentPath}/${entry.name}`, 'r+');
    fs.fsyncSync(file);
    fs.closeSync(file);
  }
  fs.renameSync(draft, dataDir);
}

/** Postgres would only abort, at its start or when it first meets the file. */
function checkAccess(path: string, isFolder = true) {
  const { R_OK, W_OK, X_OK } = fs.constants;
  fs.accessSync(path, R_OK | W_OK | (isFolder ? X_OK : 0));
  if (!isFolder) return;
  for (const entry of fs.readdirSync(path, { withFileTypes: true }))
    checkAccess(`${path}/${entry.name}`, entry.isDirectory());
}

/** PGlite as shipped never syncs: it starts Postgres with `-F`, and its file system has no `fsync`. */
export async function openDurablePglite(dataDir: string): Promise<PGlite> {
  if (!fs.existsSync(dataDir)) await create(dataDir);
  checkAccess(dataDir);
  const major = Number(fs.readFileSync(`${dataDir}/PG_VERSION`, 'utf8'));
  if (major > POSTGRES_MAJOR) throw new Error(newerRelease('database'));
  if (major !== POSTGRES_MAJOR) {
    throw new Error(`${dataDir} is for Postgres ${major}. Back it up with the release that made it, and restore that.`);
  }
  for (const name of FOLDERS.trim().split(/\s+/))
    fs.mkdirSync(`${dataDir}/pg_${name}`, { recursive: true, mode: 0o700 });
  const flags = PGlite.defaultStartParams.filter((flag) => flag !== '-F');
  const startParams = [...flags, ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const pglite = await PGlite.create({ dataDir, startParams }).catch(() => {
    const remedy = 'Move that folder away, and restore a backup.';
    throw new Error(`The database in ${dataDir} cannot be opened, and may be damaged. ${remedy}`);
  });
  const { node } = pglite.Module.FS.lookupPath('/pglite/data', {});
  Object.assign(Reflect.get(node, 'stream_ops'), {
    fsync({ nfd }: HostStream) {
      // A folder has no descriptor on the host.
      if (nfd !== undefined) fs.fsyncSync(nfd);
      return 0;
    },
  });
  return pglite;
}

/** Postgres's reply to wire-protocol bytes. PGlite's plainer calls parse every row too, and never let go of it. */
export async function replyTo(pglite: PGlite, request: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Uint8Array[] = [];
  // A piece is a view of Postgres's memory, which the next one overwrites.
  await pglite.execProtocolRawStream(request, { syncToFs: false, onRawData: (piece) => pieces.push(piece.slice()) });
  return new Uint8Array(Buffer.concat(pieces));
}
