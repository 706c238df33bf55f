import { labelQueue } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';

/** Gives the next runs to label. */
export const GET = route({}, ({ runtime, user }) => labelQueue(runtime.db, user));
