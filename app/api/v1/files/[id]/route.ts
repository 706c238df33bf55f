import { deleteFile, findFile } from '@/lib/agent/workspace/files';
import { versionQuery } from '@/lib/agent/workspace/requests';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a file with its text.', params: idParams, query: versionQuery },
  ({ runtime, user, params, query }) => findFile(runtime.db, user.id, params.id, query.version),
);

export const DELETE = route(
  { summary: 'Deletes a file and its versions.', params: idParams },
  ({ runtime, user, params }) => deleteFile(runtime.db, user.id, params.id),
);
