import { attachment } from '@/lib/agent/workspace/attachment';
import { exportSession } from '@/lib/finance/answer/export';
import { route } from '@/lib/http/route';
import { sessionParams } from '@/lib/sessions/sessions';

/** Downloads a chat as Markdown. */
export const GET = route({ params: sessionParams }, async ({ runtime, user, params }) =>
  attachment(await exportSession(runtime.db, user.id, params.id)),
);
