import { Hono } from 'hono';
import { compress } from 'hono/compress';
import type { Runtime } from '@/lib/runtime';
import type { route } from './route';

/** What each `route.ts` exports, by its folder below `app`, such as `/api/v1/runs/[id]`. */
export type RouteFiles = Record<string, Record<string, ReturnType<typeof route>>>;

const COMPRESS_FROM_BYTES = 8192;

const patternOf = (folder: string) => folder.replace(/\[\.\.\.\w+\]/, '*').replace(/\[(\w+)\]/g, ':$1');

/** The first match answers, so a fixed name goes before a parameter, and that before a catch-all. */
const looseness = (folder: string) => (folder.includes('[...') ? 100 : folder.split('[').length);

/** Next serves only the pages: its way to a route handler takes longer than most handlers do. */
export function apiOf(runtime: Runtime, files: RouteFiles): (request: Request) => Response | Promise<Response> {
  const api = new Hono().use(compress({ threshold: COMPRESS_FROM_BYTES }));
  for (const [folder, handlers] of Object.entries(files).sort(([a], [b]) => looseness(a) - looseness(b))) {
    for (const [method, handler] of Object.entries(handlers)) {
      api.on(method, patternOf(folder), ({ req }) => handler(runtime, req.raw, req.param()));
    }
  }
  return (request) => api.fetch(request);
}
