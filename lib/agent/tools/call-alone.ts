import type { JSONObject } from '@ai-sdk/provider';
import { AppError } from '@/lib/base/errors';
import { type Rules, ruleFor } from '../guardrails/rules';
import { newCallId } from './call-id';
import type { CallContext } from './tool';
import type { Toolbox } from './toolbox';

/** Runs a read-only tool for a person or their program, with no run and no model. */
export async function callAlone(
  tools: Toolbox,
  rules: Rules,
  name: string,
  input: JSONObject,
  context: Omit<CallContext, 'callId' | 'run'>,
) {
  const tool = tools.get(name);
  if (!tool?.callable) throw new AppError('not_found', 'no_tool');
  if (context.asOf && tool.presentOnly) throw new AppError('bad_request', 'tool_present_only');
  if (ruleFor(await rules.list(), 'main', name) === 'deny') throw new AppError('forbidden', 'tool_off');
  return tool.call(input, { ...context, callId: newCallId() });
}
