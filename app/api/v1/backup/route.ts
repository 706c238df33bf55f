import { passphraseIn } from '@/lib/backup/secret';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary:
      'Downloads a backup of the whole database. With the header `FinBayes-Passphrase` it carries the secret. Only the owner may.',
    role: 'admin',
    scope: 'write',
  },
  async ({ runtime, user, request }) =>
    new Response(await runtime.backups.write(user, passphraseIn(request.headers)), {
      headers: { 'content-type': 'application/gzip' },
    }),
);
