import { addToken, listTokens, newToken } from '@/lib/auth/tokens';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists your API tokens.' }, ({ runtime, user }) => listTokens(runtime.db, user.id));

export const POST = route(
  { summary: 'Makes an API token, which is shown only this once.', body: newToken, status: 201 },
  ({ runtime, user, body }) => addToken(runtime.db, user, body),
);
