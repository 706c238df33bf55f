import { z } from 'zod';
import { passphraseIn } from '@/lib/backup/secret';
import { route } from '@/lib/http/route';

const options = z.object({ replace: z.stringbool().default(false), move: z.stringbool().default(false) });

export const POST = route(
  {
    summary: 'Puts the backup in the body in the place of the whole database. Only the owner may.',
    role: 'admin',
    query: options,
  },
  ({ runtime, user, query, request }) =>
    runtime.backups.restore(user, { bytes: request.body ?? [], passphrase: passphraseIn(request.headers), ...query }),
);
