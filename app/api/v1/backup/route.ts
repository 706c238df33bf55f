import { route } from '@/lib/http/route';

/** Downloads a backup of the whole database. Only the owner may. */
export const GET = route(
  { role: 'admin', scope: 'write' },
  async ({ runtime, user }) =>
    new Response(await runtime.backups.write(user), { headers: { 'content-type': 'application/gzip' } }),
);
