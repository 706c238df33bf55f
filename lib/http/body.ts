import { AppError } from '@/lib/errors';

const MEGABYTE = 1024 * 1024;

/** The request's bytes. Reading stops at the limit, whatever length the request declared. */
export async function readBytes(request: Request, megabytes: number): Promise<Buffer> {
  const limit = megabytes * MEGABYTE;
  const tooLarge = () => new AppError('too_large', `The request is larger than the limit of ${megabytes} MB.`);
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

/** No body at all reads as `{}`. */
export async function readJson(request: Request, megabytes = 2): Promise<unknown> {
  const text = (await readBytes(request, megabytes)).toString();
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw new AppError('bad_request', 'The body is not valid JSON.');
  }
}

export function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.headers.get('idempotency-key') || undefined;
  if (key && key.length > 255) throw new AppError('bad_request', 'Idempotency-Key: at most 255 characters.');
  return key;
}
