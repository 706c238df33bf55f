import { gunzipSync, gzipSync } from 'node:zlib';
import { ownTables } from '@/db/migrate';
import { PASSING_TABLES } from '@/lib/backup/format';

/** The one that the kept backups were made under. */
export const BACKUP_SECRET = 'backup-secret-0123456789';

const OWNER = { id: 'owner', name: 'Owner', role: 'admin' };

export const backUp = async (runtime, passphrase?) =>
  Buffer.from(await new Response(await runtime.backups.write(OWNER, passphrase)).arrayBuffer());

export const restore = (runtime, backup, replace = true, more = {}) =>
  runtime.backups.restore(OWNER, { bytes: [backup], replace, ...more });

export const linesIn = (backup) =>
  gunzipSync(backup)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const backupOf = (lines) => gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));

/** Each table's rows, as objects of texts. */
export function tablesIn(backup) {
  const tables = {};
  let head = { table: '', columns: [] };
  for (const line of linesIn(backup)) {
    if (line.table) [head, tables[line.table]] = [line, []];
    if (Array.isArray(line))
      tables[head.table].push(Object.fromEntries(head.columns.map((name, at) => [name, line[at]])));
  }
  return tables;
}

const CHANGED = {
  audit: "where action not like 'backup.%'",
  tokens: "where kind <> 'browser'",
  pairing_codes: 'where false',
};

/** Every row as the database itself writes it out, but for what a restore or the passing of time changes. */
export async function contentsOf(db) {
  const contents = {};
  for (const table of ownTables().filter((name) => !PASSING_TABLES.includes(name))) {
    const where = CHANGED[table] ?? '';
    const { rows } = await db.raw(`select to_json(row)::text from ${table} row ${where}`);
    contents[table] = rows.map((row) => row.to_json.replace(/"epoch":\d+,"job_id":[^,]+/, '')).sort();
  }
  return contents;
}
