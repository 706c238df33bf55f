import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Brings a fact back from the archive.', params: factParams },
  ({ params, user, runtime }) => runtime.memory.change(user.id, { by: 'person' }, { kind: 'restore', id: params.id }),
);
