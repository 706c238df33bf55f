import { TOKENS_A_DOLLAR } from '@/lib/agent/budget/daily-limit';
import { findUser } from '@/lib/auth/users';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: "Says who you are, with your limits and today's spending." },
  async ({ runtime, user }) => ({
    ...(await findUser(runtime.db, user.id)),
    defaults: runtime.settings.userLimits,
    tokensADollar: TOKENS_A_DOLLAR,
  }),
);
