import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

/** Erases an archived fact. */
export const DELETE = route({ params: factParams }, ({ params, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'erase', id: params.id }),
);
