import { request } from 'undici';
import { problem } from '@/lib/base/errors';
import { ModelError } from './model';

const TAIL_BYTES = 64;
const tails = new WeakMap<AbortSignal, string>();

/** The last bytes of the response to the request that had this signal. Provider packages swallow the terminator. */
export const tailOf = (signal: AbortSignal): string => tails.get(signal) ?? '';

/** The `fetch` that provider packages are given. It follows no redirect, so a key goes only where it was meant to. */
export const transport: typeof fetch = async (url, init) => {
  const signal = init?.signal as AbortSignal;
  const { statusCode, headers, body } = await request(String(url), {
    method: 'POST',
    headers: init?.headers as Record<string, string>,
    body: init?.body as string,
    signal,
    // The caller's own timer watches for a stall, and may allow longer than these would.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  if (statusCode === 200 && String(headers['content-type']).startsWith('text/html')) {
    await body.dump();
    throw new ModelError('fatal', 'model_not_found', problem('model_gave_page'));
  }

  const chunks: AsyncIterator<Buffer> = body[Symbol.asyncIterator]();
  const stream = new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) return controller.close();
      const tail = tailOf(signal) + value.subarray(-TAIL_BYTES).toString('latin1');
      tails.set(signal, tail.slice(-TAIL_BYTES));
      controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
  return new Response(stream, { status: statusCode, headers: headers as Record<string, string> });
};
