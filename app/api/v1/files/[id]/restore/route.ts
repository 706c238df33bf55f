import { restoreFile } from '@/lib/agent/workspace/files';
import { fileId, restoration } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

/** Makes an earlier version of a file the newest. */
export const POST = route({ params: fileId, body: restoration }, ({ runtime, user, params, body }) =>
  restoreFile(runtime.db, user.id, params.id, body.version),
);
