import { z } from 'zod';
import { route } from '@/lib/http/route';

const source = z
  .string()
  .trim()
  .max(500)
  .regex(
    /^(hf:[\w.-]+\/[\w.:/#-]+|https?:\/\/\S+\.gguf(\?\S*)?)$/,
    'must be hf:owner/repository:quant, or a link to a .gguf file',
  );

/** Gives the progress of the model's download. */
export const GET = route({ role: 'admin' }, ({ runtime }) => runtime.models.download.state());

/** Starts to download a model. */
export const POST = route(
  { body: z.object({ source: source.optional() }), role: 'admin', status: 202 },
  ({ runtime, body, user }) => runtime.models.download.start(user.id, body.source),
);

/** Stops the download. */
export const DELETE = route({ role: 'admin' }, ({ runtime, user }) => runtime.models.download.pause(user.id));
