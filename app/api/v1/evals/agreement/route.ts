import { agreementOf } from '@/lib/evals/labels/agreement';
import { route } from '@/lib/http/route';

export const GET = route({ summary: "Gives the judge's scores and its agreement with people." }, ({ runtime, user }) =>
  agreementOf(runtime.db, user),
);
