import { exportSession } from '@/lib/finance/answer/export';
import { download } from '@/lib/http/download';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Downloads a chat as Markdown.', params: idParams },
  async ({ runtime, user, params }) => download(await exportSession(runtime.db, user.id, params.id)),
);
