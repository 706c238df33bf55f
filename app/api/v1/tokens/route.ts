import { addToken, listTokens, newToken } from '@/lib/access/tokens';
import { route } from '@/lib/http/route';

/** Lists your API tokens. */
export const GET = route({}, ({ runtime, user }) => listTokens(runtime.db, user.id));

/** Makes an API token, which is shown only this once. */
export const POST = route({ body: newToken, status: 201 }, ({ runtime, user, body }) =>
  addToken(runtime.db, user, body),
);
