import { route } from '@/lib/http/route';

/** Lists the cases. */
export const GET = route({ role: 'admin' }, ({ runtime, user }) => runtime.evals.listCases(user.id));
