import { editFile, listFiles } from '@/lib/agent/workspace/files';
import { fileEdit, filesQuery } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists your workspace.', query: filesQuery }, ({ runtime, user, query }) =>
  listFiles(runtime.db, user.id, query),
);

export const POST = route({ summary: 'Saves a text file.', body: fileEdit }, ({ runtime, user, body }) =>
  editFile(runtime.db, user.id, body),
);
