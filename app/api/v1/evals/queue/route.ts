import { labelQueue } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Gives the next runs to label.' }, ({ runtime, user }) =>
  labelQueue(runtime.db, user),
);
