import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { isDeeperThan, MAX_NESTING } from '@/lib/base/nesting';

const MEGABYTE = 1024 * 1024;
const MAX_MEGABYTES = 2;
/** Checking a body makes an issue of each wrong value, and a million of them take seconds. */
const MAX_VALUES = 50_000;

const countValues = (value: unknown): number =>
  value && typeof value === 'object' ? Object.values(value).reduce((sum, inner) => sum + countValues(inner), 1) : 1;

/** The `body` of a route that takes a file, or whatever else it must not parse. */
export const bytes = z.custom<Buffer>();

/** The request's bytes. Reading stops at the limit, whatever length the request declared. */
export async function readBytes(request: Request, megabytes = MAX_MEGABYTES): Promise<Buffer> {
  const limit = megabytes * MEGABYTE;
  const tooLarge = () => new AppError('too_large', 'request_too_large', { megabytes });
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw new AppError('bad_request', 'body_not_json');
  }
}

/** No body at all reads as `{}`. */
export async function readJson(request: Request, megabytes = MAX_MEGABYTES): Promise<unknown> {
  const body = parseJson((await readBytes(request, megabytes)).toString());
  if (isDeeperThan(MAX_NESTING, body)) throw new AppError('bad_request', 'body_too_deep', { max: MAX_NESTING });
  if (countValues(body) > MAX_VALUES) throw new AppError('too_large', 'body_too_many_values', { max: MAX_VALUES });
  return body;
}

export function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.headers.get('idempotency-key') || undefined;
  if (key && key.length > 255) throw new AppError('bad_request', 'key_too_long');
  return key;
}
