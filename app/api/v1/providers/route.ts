import { route } from '@/lib/http/route';

/** Lists the providers, and which are set up. */
export const GET = route({ role: 'admin' }, async ({ runtime }) => ({
  items: await runtime.models.setup.providers(),
  next: null,
}));
