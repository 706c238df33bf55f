import { restoreFile } from '@/lib/agent/workspace/files';
import { restoration } from '@/lib/agent/workspace/requests';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Makes an earlier version of a file the newest.', params: idParams, body: restoration },
  ({ runtime, user, params, body }) => restoreFile(runtime.db, user.id, params.id, body.version),
);
