import postgres from 'postgres';
import { rethrowOutage } from './outage';

export type Row = postgres.Row;

/** Of several statements in one text, `rows` has the rows of them all. */
export type Result<Each = Row> = { rows: Each[]; rowCount: number; command?: string };

/** How rows are read: with `arrays` as lists of values, and with `parsers` otherwise than is usual for a type. */
export type Reading = { arrays?: boolean; parsers?: Record<number, null> };

/** One connection. Once it has closed it stays closed, so no transaction goes on in another session. */
export type Client = {
  query<Each = Row>(text: string, values?: unknown[], reading?: Reading): Promise<Result<Each>>;
  isOpen(): boolean;
  close(): Promise<void>;
};

/** A statement with more is a bulk write, whose text seldom comes again. */
const MAX_PREPARED_VALUES = 200;

const [JSON_OID, JSONB_OID] = [114, 3802];

/** A string is JSON already. Left to itself, the driver would encode it once more. */
const json = {
  to: JSON_OID,
  from: [JSON_OID, JSONB_OID],
  serialize: (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value)),
  parse: (text: string): unknown => JSON.parse(text),
};

/**
 * What our statements take for granted, whatever the defaults of the server, the database or the role. As statements,
 * because PgBouncer refuses a connection that has them among its startup parameters.
 */
const SESSION = `
  set datestyle = 'ISO, YMD'; set intervalstyle = postgres; set timezone = utc; set extra_float_digits = 3;
  set bytea_output = hex; set standard_conforming_strings = on; set array_nulls = on; set transform_null_equals = off;
  set default_transaction_isolation = 'read committed';
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** postgres.js passes these on, though its types leave them out. */
type Options = postgres.Options<{ json: typeof json }> & {
  socket(options: { path?: string }, host: string, port: number): unknown;
};

export async function openClient(url: string, options: Options): Promise<Client> {
  let isOpen = true;
  const sql = postgres(url, {
    ...options,
    max: 1,
    max_lifetime: null,
    idle_timeout: 0,
    fetch_types: false,
    onnotice() {},
    types: { json },
    transform: { undefined: null },
    onclose(...cause) {
      isOpen = false;
      options.onclose?.(...cause);
    },
  });
  const session = await sql.reserve().catch(async (error) => {
    await sql.end({ timeout: 0 });
    throw error;
  });

  async function query<Each>(text: string, values: unknown[] = [], { arrays, parsers }: Reading = {}) {
    const prepare = values.length <= MAX_PREPARED_VALUES;
    const statement = session.unsafe(text, values as postgres.ParameterOrJSON<never>[], { prepare });
    if (parsers) statement.parsers(parsers);
    if (arrays) statement.values();
    const result = await statement.catch(rethrowOutage);
    const rows = ('count' in result ? result : (result as Row[][]).flat()) as Each[];
    return { rows, rowCount: result.count ?? rows.length, command: result.command };
  }

  function close() {
    isOpen = false;
    session.release();
    return sql.end({ timeout: 1 });
  }

  await query(SESSION).catch(async (error) => {
    await close();
    throw error;
  });
  return { query, isOpen: () => isOpen, close };
}
