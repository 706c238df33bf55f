import type { Plain } from '@/i18n/problem';
import { problem } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import type { Approval, ToolError } from '@/lib/log/events';
import { SUBMIT_OUTPUT } from '../output/submit-output';
import type { Hooks } from '../scope';
import { callingRun } from '../tools/calling-run';
import { isReadOnly } from './approvals';
import { type Rules, ruleFor } from './rules';

export type Verdict =
  { rule: 'allow' } | { rule: 'ask'; reason: Approval['reason'] } | { rule: 'deny'; refusal: ToolError };

/** Runs that only try something out. They change nothing, and nobody is there to ask. */
const TRIALS = ['eval', 'backtest', 'fork'];

const deny = (reason: Plain, forModel: string): Verdict => ({
  rule: 'deny',
  refusal: { error: `Denied, so nothing ran: ${forModel}`, errorDetail: problem(reason) },
});

export const checkPermission =
  (rules: Rules): Hooks['beforeTool'] =>
  async (scope, tool, call) => {
    const { request, output, wrapUp } = scope.run;
    if (tool.name === SUBMIT_OUTPUT) return { rule: 'allow' };
    if (output.only) return deny('denied_wrapping_up', `only ${SUBMIT_OUTPUT} is left to call.`);
    if (wrapUp) return deny('denied_wrapping_up', 'no tools are left. Answer in words, from what you have.');
    const isTrial = TRIALS.includes(request.origin);
    if (isTrial && tool.effect !== 'read')
      return deny('denied_in_trial', 'this run is a trial, and may change nothing.');
    if (tool.needsPerson && request.origin !== 'person')
      return deny('denied_unattended', `an unattended run may not call ${tool.name}.`);
    if (isReadOnly(scope.run) && tool.effect !== 'read')
      return deny('denied_before_plan', 'nothing may change until a plan is approved.');

    const rule = ruleFor(await rules.list(), request.role, tool.name) ?? (tool.asksByDefault ? 'ask' : 'allow');
    if (rule === 'deny') return deny('tool_off', `an admin has turned ${tool.name} off. Go on without it.`);
    // Nobody is asked to approve a call that could only fail.
    if ((rule === 'allow' && !tool.mustAsk) || !tool.accepts(call.input)) return { rule: 'allow' };
    const reason = tool.mustAsk?.(call.input, callingRun(scope, call)) || (rule === 'ask' && 'rule');
    if (!reason) return { rule: 'allow' };
    return isTrial ? deny('denied_in_trial', 'nobody is here to ask. Go on without it.') : { rule: 'ask', reason };
  };

export const auditWrites: Hooks['afterTool'] = ({ agent, run, log }, tool, call, { status }) => {
  if (tool.effect === 'read') return undefined;
  const detail = { callId: call.id, status };
  return recordAudit(agent.db, {
    ownerId: log.ownerId,
    by: 'agent',
    action: 'tool.ran',
    target: tool.name,
    detail,
    runId: run.id,
  });
};
