import type { LogEvent, Task, WorkflowPlace } from '@/lib/log/events';

/** A session's latest workflow. `movedBy` holds the calls of the model's last reply that changed it. */
export type Progress = WorkflowPlace & { instructions: string[]; movedBy: string[] };

export function followWorkflow(progress: Progress | undefined, event: LogEvent): Progress | undefined {
  if (event.type === 'model.responded') return progress && { ...progress, movedBy: [] };
  if (event.type !== 'workflow.changed') return progress;
  const { callId, instructions = progress?.instructions ?? [], ...place } = event.data;
  return { ...place, instructions, movedBy: [...(progress?.movedBy ?? []), callId] };
}

/** Where the workflow stands, in words for the model. Later steps stay out of sight. */
export function briefing({ name, status, done, titles, instructions }: Omit<Progress, 'movedBy'>): string {
  if (status === 'completed') return `The workflow ${name} is complete. Give the user its result.`;
  if (status === 'cancelled') return `The workflow ${name} was cancelled after ${done} of ${titles.length} steps.`;
  const heading = `Workflow ${name}, step ${done + 1} of ${titles.length}: ${titles[done]}`;
  const next = '[Do this step only. Once it is done, call workflow with the action "advance".]';
  return [heading, instructions[done], next].filter(Boolean).join('\n\n');
}

export function checklistOf({ status, done, titles }: WorkflowPlace): Task[] {
  return titles.map((text, index) => {
    if (index < done) return { text, status: 'done' };
    return { text, status: index === done && status === 'active' ? 'doing' : 'todo' };
  });
}
