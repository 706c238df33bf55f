import { route } from '@/lib/http/route';

export const GET = route({ role: 'admin' }, async ({ runtime }) => ({
  items: await runtime.models.setup.providers(),
  next: null,
}));
