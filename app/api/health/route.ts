import { currentRuntime } from '@/lib/http/current-runtime';

export async function GET() {
  const { db, instance } = currentRuntime();
  try {
    await db.raw('select');
    return Response.json({ status: 'ok', instance });
  } catch {
    return Response.json({ error: { code: 'unavailable', message: 'The database does not answer.' } }, { status: 503 });
  }
}
