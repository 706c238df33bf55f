import { deleteFile, findFile } from '@/lib/agent/workspace/files';
import { versionQuery } from '@/lib/agent/workspace/requests';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives a file with its text. */
export const GET = route({ params: idParams, query: versionQuery }, ({ runtime, user, params, query }) =>
  findFile(runtime.db, user.id, params.id, query.version),
);

/** Deletes a file and its versions. */
export const DELETE = route({ params: idParams }, ({ runtime, user, params }) =>
  deleteFile(runtime.db, user.id, params.id),
);
