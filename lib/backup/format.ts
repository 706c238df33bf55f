// A backup is gzipped JSON Lines: a header, then each table's name and columns followed by its rows, then a count.
// A row is an array of its values as Postgres writes them in text, which every version reads back exactly.

import { createHmac } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import type { Problem } from '@/i18n/problem';
import { AppError, problem } from '@/lib/base/errors';

export const FORMAT = 'finbayes-backup';

/** Not in the URL, which proxies log. */
export const PASSPHRASE_HEADER = 'finbayes-passphrase';

const MAX_LINE_MEGABYTES = 128;
const BATCH_BYTES = 256 * 1024;
const NEW_LINE = 10;

const header = z.object({
  format: z.literal(FORMAT),
  release: z.string(),
  createdAt: z.iso.datetime(),
  /** How many the database had had. */
  migrations: z.int().positive(),
  secretPrint: z.string(),
  /** Under the passphrase, if one was given. */
  secret: z.object({ salt: z.string(), encrypted: z.string() }).optional(),
  sequences: z.record(z.string(), z.string()),
});
const marker = z.union([z.object({ table: z.string(), columns: z.array(z.string()) }), z.object({ rows: z.int() })]);

export type Header = z.output<typeof header>;

/** `rows` are lines of JSON. */
export type Batch = { table: string; columns: string[]; rows: string[] };

/** Tells two secrets apart, and gives neither away. */
export const fingerprintOf = (secret: string): string =>
  createHmac('sha256', secret).update(FORMAT).digest('base64url');

const noBackup = () => new AppError('unprocessable', 'not_a_backup');

export const damaged = (cause: Problem) => new AppError('unprocessable', 'backup_damaged', { cause });

/** Not `readline`, which has no limit and also breaks at characters that JSON leaves as they are. */
async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let size = 0;
  const chunks: AsyncIterable<Buffer> = pipeline(bytes, createGunzip({ chunkSize: BATCH_BYTES }), () => {});
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(NEW_LINE); end >= 0; end = chunk.indexOf(NEW_LINE)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]).toString();
      [pieces, size, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
    size += chunk.length;
    if (size > MAX_LINE_MEGABYTES * 2 ** 20)
      throw damaged(problem('backup_row_too_large', { megabytes: MAX_LINE_MEGABYTES }));
  }
}

/** From the start each time. The handle's own streams would close it when they are destroyed. */
export async function* contentOf(file: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(2 ** 16), position });
    if (!bytesRead) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** Gives the rows to `take`, a few at a time. It resolves only if the file was whole. */
export async function readBackup(bytes: AsyncIterable<Uint8Array>, take?: (batch: Batch) => Promise<void>) {
  let head: Header | undefined;
  let batch: Batch | undefined;
  let [rows, size, stated] = [0, 0, -1];

  async function flush() {
    if (batch?.rows.length) await take?.(batch);
    batch &&= { ...batch, rows: [] };
    size = 0;
  }

  try {
    for await (const line of linesOf(bytes)) {
      if (!head) {
        head = parseLine(header, line);
        if (!head) throw noBackup();
      } else if (batch && line.startsWith('[')) {
        batch.rows.push(line);
        rows++;
        size += line.length;
        if (size > BATCH_BYTES) await flush();
      } else {
        const found = parseLine(marker, line);
        if (!found) throw damaged(problem('backup_bad_line'));
        await flush();
        batch = 'table' in found ? { ...found, rows: [] } : undefined;
        stated = 'rows' in found ? found.rows : -1;
      }
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (message === 'incorrect header check') throw noBackup();
    if (code === 'Z_BUF_ERROR') throw damaged(problem('backup_cut_short'));
    throw code?.startsWith('Z_') ? damaged({ message }) : error;
  }
  if (!head) throw noBackup();
  if (stated !== rows) throw damaged(problem('backup_lacks_rows'));
  return { ...head, rows };
}

/** True only of here and now, so no backup holds them: the live workers, the limits' counts, the kept replies. */
export const PASSING_TABLES = ['workers', 'allowances', 'source_turns', 'idempotency_keys', 'reservations'];

/** Of the table `$1`, those that can be written: a generated column follows from the others. */
export const COLUMNS = `
  select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
  where attrelid = to_regclass($1) and attnum > 0 and not attisdropped and attgenerated = '' order by attnum`;

export type Column = { name: string; type: string };
