import { resolveDue } from '@/lib/forecasts/resolve';
import { route } from '@/lib/http/route';
import { recordAudit } from '@/lib/log/audit';

export const POST = route(
  { summary: 'Resolves now the forecasts that data can settle.' },
  async ({ user, request, runtime: { db, viewsOf } }) => {
    const views = viewsOf(user.id);
    const counts = await resolveDue(db, () => views, { ownerId: user.id, signal: request.signal });
    await recordAudit(db, {
      ownerId: user.id,
      by: 'person',
      action: 'forecast.checked',
      target: String(counts.checked),
    });
    return { ...counts, ...views.outages() };
  },
);
