import { MODEL } from '@/lib/channels/openai/request';
import { route } from '@/lib/http/route';

/** OpenAI's clients look for their list at this same path. */
const FOR_OPENAI = { object: 'list', data: [{ id: MODEL, object: 'model', created: 0, owned_by: MODEL }] };

export const GET = route({ summary: 'Lists the models that can be asked.' }, async ({ runtime }) => ({
  ...(await runtime.models.list()),
  ...FOR_OPENAI,
}));
