import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { providerIds } from '@/lib/agent/models/provider-ids';
import { route } from '@/lib/http/route';

const params = z.object({ id: z.enum(providerIds) });

const connection = z.object({
  apiKey: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[!-~]+$/, rule('not_one_word'))
    .optional(),
  url: z.string().trim().max(2000).optional(),
  model: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .regex(/^\P{Cc}*$/u, rule('not_one_line'))
    .optional(),
});

export const PUT = route(
  { summary: "Saves a provider's key or address.", params, body: connection, role: 'admin' },
  ({ runtime, params, body, user }) => runtime.models.setup.connect(params.id, body, user.id),
);

export const DELETE = route(
  { summary: "Removes a provider's saved key and address.", params, role: 'admin' },
  ({ runtime, params, user }) => runtime.models.setup.disconnect(params.id, user.id),
);
