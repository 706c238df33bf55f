import { addToken, listTokens, newToken } from '@/lib/access/tokens';
import { route } from '@/lib/http/route';

export const GET = route({}, ({ runtime, user }) => listTokens(runtime.db, user.id));

export const POST = route({ body: newToken, status: 201 }, ({ runtime, user, body }) =>
  addToken(runtime.db, user.id, body.name),
);
