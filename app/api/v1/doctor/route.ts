import { route } from '@/lib/http/route';

/** Checks the database, each model in use and each data source. */
export const POST = route({ role: 'admin' }, async ({ runtime, request }) => ({
  items: await runtime.examine(request.signal),
  next: null,
}));
