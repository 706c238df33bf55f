import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { migrate, ownTables } from '@/db/migrate';
import { COLUMNS, type Column } from './columns';
import { type Batch, damaged, type Header, readBackup } from './format';

const FOREIGN_KEYS = `
  select conrelid::regclass::text as owner, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
  from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace`;

const SET_SEQUENCES = `
  select setval(oid, value::bigint) from pg_class join json_each_text($1) on key = relname
  where relkind = 'S' and relnamespace = current_schema()::regnamespace`;

export const dropStage = (db: Database, stage: string) => db.raw(`drop schema if exists ${stage} cascade`);

/** A schema for a backup to be loaded into. It takes the place of one that a killed or a slower restore has left. */
export async function openStage(db: Database): Promise<string> {
  const { rows } = await db.raw("select nspname from pg_namespace where nspname ~ '^finbayes_restore_[0-9a-f]{8}$'");
  for (const { nspname } of rows) await dropStage(db, nspname);
  const stage = `finbayes_restore_${randomUUID().slice(0, 8)}`;
  await db.raw(`create schema ${stage}`);
  return stage;
}

async function insert(db: Database, { table, columns, rows }: Batch) {
  const known = (await db.raw<Column>(COLUMNS, [quoted(table)])).rows;
  const values = columns.map((name, place) => {
    const column = known.find((column) => column.name === name);
    if (!column) throw damaged(`its release had no column ${table}.${name}`);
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
export async function fillStage(db: Database, stage: string, header: Header, bytes: Readable): Promise<void> {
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
