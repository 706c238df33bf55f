import { z } from 'zod';
import type { Layer } from '../context/layers';
import { type CallingRun, defineRunTool } from '../tools/tool';
import { factIds, factText, lineOf } from './fact';
import type { Memory } from './memory';

/** A page could otherwise plant an instruction in every later session. */
const mustAsk = (_input: unknown, run: CallingRun) => run.hasOutsideText && 'outside_text';

export const memoryLayer = (memory: Memory): Layer => ({
  name: 'memory',
  heading: 'What you remember about this user, each with its [id]:',
  load: async (ownerId, asOf) => (await memory.held(ownerId, asOf)).map(lineOf),
});

export const memoryTools = (memory: Memory) => [
  defineRunTool({
    name: 'remember',
    description:
      'Saves one short, lasting fact about the user for later chats: a preference, goal or rule. Not for passing details or what a tool can look up.',
    effect: 'write',
    presentOnly: true,
    input: z.object({
      text: factText,
      replaces: factIds.optional().describe('Ids of memories that it corrects or merges'),
    }),
    mustAsk,
    run: (input, { ownerId, run }) =>
      memory.change(ownerId, { by: 'agent', runId: run.id }, { kind: 'save', ...input }),
  }),
  defineRunTool({
    name: 'forget',
    description: 'Removes memories that no longer hold, or that the user asks you to forget. They go to an archive.',
    effect: 'write',
    deferred: true,
    presentOnly: true,
    input: z.object({ ids: factIds.min(1) }),
    examples: [{ ids: [12] }],
    mustAsk,
    run: (input, { ownerId, run }) =>
      memory.change(ownerId, { by: 'agent', runId: run.id }, { kind: 'forget', ...input }),
  }),
];
