import { listCases } from '@/lib/evals/own-cases';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the cases.', role: 'admin' }, ({ runtime, user }) =>
  listCases(runtime.db, user.id),
);
