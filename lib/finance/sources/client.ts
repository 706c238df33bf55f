import type { z } from 'zod';
import { AppError, messageOf } from '@/lib/errors';
import { cut, describeIssues } from '@/lib/text';

const TIMEOUT_SECONDS = 8;
const PAUSE_MS = 30_000;
// Yahoo answers 429 to the user agents of HTTP libraries, and accepts this form.
const HEADERS = { accept: 'application/json', 'user-agent': 'Mozilla/5.0 (compatible; FinBayes)' };

/** Reads JSON from one data source. Every failure of the source is an `AppError` that names it. */
export function createClient({ name, baseUrl, offline }: { name: string; baseUrl: string; offline: boolean }) {
  let pause: { until: number; failure: AppError } | undefined;

  const failed = (cause: string) => new AppError('source_failed', `${name} ${cause}.`);

  /** The calls that follow fail at once, so that they neither wait out a dead network nor prolong a rate limit. */
  function pauseFor(cause: string) {
    pause = { until: Date.now() + PAUSE_MS, failure: failed(cause) };
    return pause.failure;
  }

  async function request(path: string, signal: AbortSignal) {
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const url = baseUrl.replace(/\/+$/, '') + path;
      const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.any([signal, timeout]) });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      signal.throwIfAborted();
      if (timeout.aborted) throw pauseFor(`did not answer within ${TIMEOUT_SECONDS} seconds`);
      throw pauseFor(`cannot be reached (${messageOf(error)})`);
    }
  }

  function jsonOf(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      throw failed('answered with something other than JSON');
    }
  }

  /** Gives nothing for a 404. */
  return async function get<Value>(path: string, schema: z.ZodType<Value>, signal: AbortSignal) {
    if (offline) throw failed('was not asked, because FINBAYES_OFFLINE is set');
    if (pause && Date.now() < pause.until) throw pause.failure;
    const { status, text } = await request(path, signal);
    if (status === 404) return undefined;
    if (status === 429) throw pauseFor('is limiting requests (HTTP 429), so try again in a minute');
    if (status !== 200) throw failed(`answered HTTP ${status}`);
    const { data, error } = schema.safeParse(jsonOf(text));
    if (error) throw failed(`answered in a form that is not known (${cut(describeIssues(error), 200)})`);
    return data;
  };
}
