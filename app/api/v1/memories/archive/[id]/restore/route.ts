import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

/** Brings a fact back from the archive. */
export const POST = route({ params: factParams }, ({ params, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'restore', id: params.id }),
);
