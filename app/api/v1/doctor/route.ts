import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Checks the database, each model in use and each data source.', role: 'admin' },
  async ({ runtime, request }) => ({
    items: await runtime.examine(request.signal),
    next: null,
  }),
);
