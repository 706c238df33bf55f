import { route } from '@/lib/http/route';
import { markRead, readMarks } from '@/lib/triggers/results';

export const POST = route({ summary: 'Marks results as read.', body: readMarks }, ({ body, user, runtime }) =>
  markRead(runtime.db, user.id, body),
);
