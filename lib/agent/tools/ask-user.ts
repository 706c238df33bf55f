import { z } from 'zod';
import { defineRunTool } from './tool';

export const askUser = defineRunTool({
  name: 'ask_user',
  description: 'Asks the user one question and waits. Use it only for a choice that you cannot sensibly make yourself.',
  effect: 'read',
  input: z.object({
    question: z.string().min(1).max(1000),
    options: z.array(z.string().min(1).max(200)).max(6).optional(),
  }),
  mustAsk: () => 'question',
  run: (_question, { run }) => ({ answer: run.note }),
});
