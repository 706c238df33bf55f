import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

/** Gives a fact and those that it was made from. */
export const GET = route({ params: factParams }, ({ params, user, runtime }) =>
  runtime.memory.history(user.id, params.id),
);
