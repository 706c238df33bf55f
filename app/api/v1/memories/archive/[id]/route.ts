import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const DELETE = route({ summary: 'Erases an archived fact.', params: factParams }, ({ params, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'erase', id: params.id }),
);
