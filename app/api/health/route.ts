import { openRoute } from '@/lib/http/route';

export const GET = openRoute({}, async ({ runtime: { db, instance } }) => {
  try {
    await db.raw('select');
    return { status: 'ok', instance };
  } catch {
    return Response.json({ error: { code: 'unavailable', message: 'The database does not answer.' } }, { status: 503 });
  }
});
