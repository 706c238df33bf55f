import { attachment } from '@/lib/agent/workspace/attachment';
import { exportSession } from '@/lib/finance/answer/export';
import { route } from '@/lib/http/route';
import { sessionParams } from '@/lib/sessions/sessions';

export const GET = route({ params: sessionParams }, async ({ runtime, user, params }) =>
  attachment(await exportSession(runtime.db, user.id, params.id)),
);
