// What the model says in a research run. Only the Explorers are slow, so nothing else hides their cost.
import { setTimeout as sleep } from 'node:timers/promises';

export const EXPLORER_MS = 1000;

const tasksFor = (body: Buffer) =>
  Array.from({ length: Number(/Explorers: (\d)/.exec(body.toString())?.[1]) }, (_, index) => ({
    id: `task-${index}`,
    question: `What of part ${index}?`,
    artifact: 'Notes',
  }));

/** By the model's name. A string is prose, and an object goes to `submit_output`. */
export const ROLES: Record<string, (body: Buffer) => string | object | Promise<string>> = {
  planner: (body) => ({ tasks: tasksFor(body) }),
  explorer: () => sleep(EXPLORER_MS, 'Findings.'),
  synthesizer: () => ({ steps: ['Write it'], acceptance: ['It is written'] }),
  executor: () => 'The deliverable.',
  verifier: () => ({ verdict: 'accepted', evidence: ['It is.'] }),
};

export const ROLE_MODELS = Object.fromEntries(
  Object.keys(ROLES).map((role) => [`FINBAYES_MODEL_${role.toUpperCase()}`, `custom/${role}`]),
);
