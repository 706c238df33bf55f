import { sharedPrompt } from './context/requests';
import type { Toolbox } from './tools/toolbox';

/** All that differs between one kind of run and another. */
export function defineRole(role: { instructions: string; tools: Toolbox; maxSteps: number }) {
  const definitions = [...role.tools.values()].map((tool) => tool.definition);
  return { ...role, instructions: sharedPrompt(role.instructions), definitions: sharedPrompt(definitions) };
}

export type Role = ReturnType<typeof defineRole>;
