// What the stages after Explore may answer.
import { z } from 'zod';
import { defineRunTool } from '../tools/tool';

const lines = z.array(z.string().trim().min(1).max(2000)).min(1).max(20);

export const plan = z.object({ steps: lines, acceptance: lines });

export const verdict = z.object({ verdict: z.enum(['accepted', 'failed']), evidence: lines });

export const replanRequest = z.object({ reason: z.string().trim().min(1).max(2000) });

export const requestReplan = defineRunTool({
  name: 'request_replan',
  description: 'Stops and sends the plan back. Say what is missing or wrong, and what you have already changed.',
  effect: 'read',
  input: replanRequest,
  run(request, { run }) {
    run.record('output.submitted', { value: request });
    return 'Sent back.';
  },
});
