import { route } from '@/lib/http/route';
import { markRead, readMarks } from '@/lib/triggers/results';

/** Marks results as read. */
export const POST = route({ body: readMarks }, ({ body, user, runtime }) => markRead(runtime.db, user.id, body));
