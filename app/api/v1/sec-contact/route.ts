import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { route } from '@/lib/http/route';

const contact = z.strictObject({ email: z.union([z.email().max(200), z.literal('')], rule('not_email')) });

export const GET = route(
  { summary: 'Gives the email address that is sent to the SEC.', role: 'admin' },
  ({ runtime }) => runtime.finance.secContact.read(),
);

export const PUT = route(
  {
    summary: 'Sets the email address that is sent to the SEC, or with an empty one removes it.',
    body: contact,
    role: 'admin',
  },
  ({ runtime, body, user }) => runtime.finance.secContact.save(body.email, user.id),
);
