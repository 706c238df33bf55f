import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists the providers, and which are set up.', role: 'admin' },
  async ({ runtime }) => ({
    items: await runtime.models.setup.providers(),
    next: null,
  }),
);
