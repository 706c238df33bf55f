import { listCases } from '@/lib/evals/own-cases';
import { route } from '@/lib/http/route';

/** Lists the cases. */
export const GET = route({ role: 'admin' }, ({ runtime, user }) => listCases(runtime.db, user.id));
