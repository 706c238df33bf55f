import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Moves a fact to the archive.', params: factParams },
  ({ params, user, runtime }) => runtime.memory.change(user.id, { by: 'person' }, { kind: 'forget', ids: [params.id] }),
);
