import { agreementOf } from '@/lib/evals/labels/agreement';
import { route } from '@/lib/http/route';

/** Gives the judge's scores and its agreement with people. */
export const GET = route({}, ({ runtime, user }) => agreementOf(runtime.db, user));
