import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a fact and those that it was made from.', params: factParams },
  ({ params, user, runtime }) => runtime.memory.history(user.id, params.id),
);
