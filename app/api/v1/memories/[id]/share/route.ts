import { factParams } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: "Lets every model read a fact that was learned in a local model's chat.", params: factParams },
  ({ params, user, runtime }) => runtime.memory.change(user.id, { by: 'person' }, { kind: 'share', id: params.id }),
);
