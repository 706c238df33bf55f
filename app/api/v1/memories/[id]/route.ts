import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

/** Moves a fact to the archive. */
export const DELETE = route({ params: factParams }, ({ params, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'forget', ids: [params.id] }),
);
