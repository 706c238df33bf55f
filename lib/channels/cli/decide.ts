import { decisionIn } from '@/lib/agent/intake/short-replies';
import type { Approval } from '@/lib/log/events';
import type { Plan } from '@/lib/log/tree-events';
import { type Client, post } from './client';
import { note } from './screen';

/** Gives the line that the person types, or nothing if they stopped the run. */
export type Prompt = (question: string) => Promise<string | undefined>;

const QUESTIONS = { question: 'Your answer: ', plan: 'Approve? [y/N, or what to change] ', tool: 'Approve? [y/N] ' };

const numbered = (lines: string[] = []) => lines.map((line, index) => `  ${index + 1}. ${line}`);

export function describe({ kind, tool, input, revision }: Approval): string {
  const { question, options, steps, acceptance } = input as Partial<Plan> & { question?: string; options?: string[] };
  if (kind === 'question') return [question, ...numbered(options)].join('\n');
  if (kind === 'plan')
    return [`Plan, revision ${revision}:`, ...numbered(steps), 'Checks:', ...numbered(acceptance)].join('\n');
  return `${tool} needs your approval:\n${JSON.stringify(input, null, 2)}`;
}

function decisionOn({ kind, input }: Approval, typed: string) {
  if (kind === 'question') {
    const answer = (input as { options?: string[] }).options?.[Number(typed) - 1] ?? typed;
    return answer ? { decision: 'approve', note: answer } : { decision: 'reject' };
  }
  const decision = typed ? decisionIn(typed) : 'reject';
  if (decision && decision !== 'revise') return { decision };
  return { decision: kind === 'plan' ? 'revise' : 'reject', note: typed };
}

export async function decide(api: Client, approval: Approval, prompt: Prompt): Promise<void> {
  note(describe(approval));
  const typed = await prompt(QUESTIONS[approval.kind]);
  if (typed === undefined) return;
  const body = { ...decisionOn(approval, typed.trim()), revision: approval.revision };
  // It may have been decided in the browser meanwhile.
  await post(api, `/approvals/${approval.id}`, body).catch((error: Error) => note(error.message));
}
