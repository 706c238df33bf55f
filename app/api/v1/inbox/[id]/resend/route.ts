import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { resend } from '@/lib/triggers/results';

/** Tries a failed delivery again. */
export const POST = route({ params: idParams }, ({ params, user, runtime }) => resend(runtime, user.id, params.id));
