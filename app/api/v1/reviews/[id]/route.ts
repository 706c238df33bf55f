import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { findRound } from '@/lib/review/rounds';

/** Gives a round with its proposals. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) => findRound(runtime.db, user, params.id));
