import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { route } from '@/lib/http/route';

const source = z
  .string()
  .trim()
  .max(500)
  .regex(/^(hf:[\w.-]+\/[\w.:/#-]+|https?:\/\/\S+\.gguf(\?\S*)?)$/, rule('not_model_source'));

export const GET = route({ summary: "Gives the progress of the model's download.", role: 'admin' }, ({ runtime }) =>
  runtime.models.download.state(),
);

export const POST = route(
  { summary: 'Starts to download a model.', body: z.object({ source: source.optional() }), role: 'admin', status: 202 },
  ({ runtime, body, user }) => runtime.models.download.start(user.id, body.source),
);

export const DELETE = route({ summary: 'Stops the download.', role: 'admin' }, ({ runtime, user }) =>
  runtime.models.download.pause(user.id),
);
