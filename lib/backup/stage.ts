import { randomUUID } from 'node:crypto';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { migrate, ownTables } from '@/db/migrate';
import { problem } from '@/lib/base/errors';
import { type Batch, COLUMNS, type Column, damaged, type Header, readBackup } from './format';
import { IS_RESTORING, withTablesLocked } from './locks';

const FOREIGN_KEYS = `
  select conrelid::regclass::text as owner, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
  from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace`;

const SET_SEQUENCES = `
  select setval(oid, value::bigint) from pg_class join json_each_text($1) on key = relname
  where relkind = 'S' and relnamespace = current_schema()::regnamespace`;

const STAGES = "select nspname from pg_namespace where nspname ~ '^finbayes_restore_[0-9a-f]{8}$'";

/** Their triggers on the live tables go with them. */
export async function dropStages(db: Database, { unlessRestoring = false } = {}): Promise<void> {
  const { rows } = await db.raw(unlessRestoring ? `${STAGES} and not ${IS_RESTORING}` : STAGES);
  for (const { nspname } of rows) await withTablesLocked(db, () => db.raw(`drop schema if exists ${nspname} cascade`));
}

/** A schema for a backup to be loaded into. It takes the place of one that a killed restore has left. */
export async function openStage(db: Database): Promise<string> {
  await dropStages(db);
  const stage = `finbayes_restore_${randomUUID().slice(0, 8)}`;
  await db.raw(`create schema ${stage}`);
  return stage;
}

async function insert(db: Database, { table, columns, rows }: Batch) {
  const known = (await db.raw<Column>(COLUMNS, [quoted(table)])).rows;
  const values = columns.map((name, place) => {
    const column = known.find((column) => column.name === name);
    if (!column) throw damaged(problem('backup_unknown_column', { column: `${table}.${name}` }));
    return `(value ->> ${place})::${column.type}`;
  });
  await db.raw(
    `insert into ${quoted(table)} (${columns.map(quoted)}) overriding system value
     select ${values} from jsonb_array_elements($1)`,
    [`[${rows}]`],
  );
}

/**
 * Builds the backup's own schema in `stage`, fills it, and then migrates it as an upgrade would. The live tables are not
 * touched, and each step is a short transaction, so the embedded database serves others in between.
 */
export async function fillStage(
  db: Database,
  stage: string,
  header: Header,
  bytes: AsyncIterable<Uint8Array>,
): Promise<void> {
  const inStage = <T>(work: () => Promise<T>) =>
    db.transaction(async () => {
      await db.raw(`set local search_path = ${stage}; set local statement_timeout = 0`);
      return work();
    });

  // Without the keys, the tables and their rows may come in any order.
  const keys = await inStage(async () => {
    await migrate(db, header.migrations);
    const { rows } = await db.raw<{ owner: string; name: string; definition: string }>(FOREIGN_KEYS);
    for (const { owner, name } of rows) await db.raw(`alter table ${owner} drop constraint ${name}`);
    return rows;
  });
  await readBackup(bytes, (batch) => inStage(() => insert(db, batch)));
  for (const { owner, name, definition } of keys)
    await inStage(() => db.raw(`alter table ${owner} add constraint ${name} ${definition}`));
  await inStage(async () => {
    await db.raw(SET_SEQUENCES, [JSON.stringify(header.sequences)]);
    await migrate(db);
  });
  for (const table of ownTables()) await inStage(() => db.raw(`analyze ${quoted(table)}`));
}
