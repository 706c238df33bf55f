import { convert } from 'html-to-text';
import { z } from 'zod';
import type { Problem } from '@/i18n/problem';
import { problem } from '@/lib/base/errors';
import type { Environment } from '@/lib/base/settings';
import { cut } from '@/lib/base/text';

export const MAX_RESULTS = 8;

export type Found = { title: string; url: string; snippet: string; date?: string };

export type Engine = {
  name: string;
  request(query: string): Request;
  /** `silent` counts the engines behind it that did not answer. */
  answer: z.ZodType<{ results: Found[]; silent?: number }>;
  /** What a status means at this engine. */
  hints: Record<number, Problem>;
};

const text = z
  .string()
  .transform((value) => cut(value, 1200))
  .catch('');
const date = z.string().max(40).optional().catch(undefined);
const result = z.object({ title: text, url: z.string().catch('') });

const at = (base: string, path: string, query = {}) =>
  `${base.trim().replace(/\/+$/, '')}${path}?${new URLSearchParams(query)}`.replace(/\?$/, '');

/** Brave escapes its titles and descriptions as HTML, with or without decorations. */
const plain = (html: string) => convert(html, { wordwrap: false });

const brave = (key: string, base = 'https://api.search.brave.com'): Engine => ({
  name: 'Brave Search',
  request: (q) =>
    new Request(at(base, '/res/v1/web/search', { q, count: MAX_RESULTS, text_decorations: false }), {
      headers: { accept: 'application/json', 'x-subscription-token': key },
    }),
  answer: z
    .object({ web: z.object({ results: z.array(result.extend({ description: text, page_age: date })) }).nullish() })
    .transform(({ web }) => ({
      results: (web?.results ?? []).map(({ title, url, description, page_age }) => ({
        title: plain(title),
        url,
        snippet: plain(description),
        date: page_age,
      })),
    })),
  hints: { 401: problem('check_variable', { variable: 'BRAVE_API_KEY' }), 422: problem('brave_refused') },
});

const tavily = (key: string, base = 'https://api.tavily.com'): Engine => ({
  name: 'Tavily',
  request: (query) =>
    new Request(at(base, '/search'), {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify({ query, max_results: MAX_RESULTS }),
    }),
  answer: z
    .object({ results: z.array(result.extend({ content: text, published_date: date })) })
    .transform(({ results }) => ({
      results: results.map(({ content, published_date, ...rest }) => ({
        ...rest,
        snippet: content,
        date: published_date,
      })),
    })),
  hints: {
    401: problem('check_variable', { variable: 'TAVILY_API_KEY' }),
    432: problem('credits_spent'),
    433: problem('spending_limit'),
  },
});

const searxng = (base: string): Engine => ({
  name: 'SearXNG',
  request: (q) => new Request(at(base, '/search', { q, format: 'json' })),
  answer: z
    .object({
      results: z.array(result.extend({ content: text, publishedDate: date })),
      unresponsive_engines: z.array(z.unknown()).catch([]),
    })
    .transform(({ results, unresponsive_engines: silent }) => ({
      results: results.map(({ content, publishedDate, ...rest }) => ({
        ...rest,
        snippet: content,
        date: publishedDate,
      })),
      silent: silent.length,
    })),
  hints: { 403: problem('searxng_format') },
});

/** The first that is set up. */
export function engineIn(env: Environment): Engine | undefined {
  if (env.BRAVE_API_KEY) return brave(env.BRAVE_API_KEY.trim(), env.FINBAYES_BRAVE_BASE_URL);
  if (env.TAVILY_API_KEY) return tavily(env.TAVILY_API_KEY.trim(), env.FINBAYES_TAVILY_BASE_URL);
  if (!env.SEARXNG_URL) return undefined;
  const url = URL.parse(env.SEARXNG_URL);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.search) return searxng(env.SEARXNG_URL);
  throw new Error('SEARXNG_URL must be an address such as http://localhost:8888, with no password and no query.');
}
