import { uploadQuery } from '@/lib/agent/workspace/requests';
import { attach } from '@/lib/agent/workspace/upload';
import { bytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { MAX_MEGABYTES } from '@/lib/tables/limits';

export const POST = route(
  {
    summary: 'Saves the text of a PDF, workbook or text file in your workspace.',
    query: uploadQuery,
    body: bytes,
    megabytes: MAX_MEGABYTES,
  },
  ({ runtime, user, query, body }) => attach(runtime.db, user.id, query.name, body),
);
