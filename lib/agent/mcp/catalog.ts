import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { JSONObject } from '@ai-sdk/provider';
import type { Tool as RemoteTool } from '@modelcontextprotocol/client';
import type { McpTool } from '@/db/schema/mcp';
import type { Problem } from '@/i18n/problem';
import { Failure, messageOf, problem } from '@/lib/base/errors';
import { cut } from '@/lib/base/text';
import { jsonInput } from '../tools/json-input';

const MAX_TOOLS = 300;
const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_SCHEMA_LENGTH = 30_000;

/** Letters, digits, `_` and `-`, as every provider takes. A name that had to change ends in a hash of the original. */
export function toolName(server: string, remoteName: string): string {
  const name = `${server}__${remoteName}`;
  if (/^[\w-]+$/.test(name) && name.length <= MAX_NAME_LENGTH) return name;
  const hash = createHash('sha256').update(JSON.stringify(remoteName)).digest('hex').slice(0, 8);
  return `${name.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_LENGTH - 9)}_${hash}`;
}

/** A provider refuses a whole request for one bad schema, so such a tool must never be loaded. */
function faultOf({ inputSchema, execution }: RemoteTool): Problem | undefined {
  if (execution?.taskSupport === 'required') return problem('mcp_task_only');
  if (JSON.stringify(inputSchema).length > MAX_SCHEMA_LENGTH) {
    return problem('mcp_schema_too_long', { max: MAX_SCHEMA_LENGTH });
  }
  try {
    jsonInput(inputSchema as JSONObject);
    return undefined;
  } catch (error) {
    return problem('mcp_bad_schema', { cause: cut(messageOf(error), 300) });
  }
}

/** A server's list as it is stored. */
export async function catalogOf(server: string, listed: RemoteTool[]): Promise<McpTool[]> {
  if (listed.length > MAX_TOOLS)
    throw new Failure(problem('mcp_too_many_tools', { count: listed.length, max: MAX_TOOLS }));
  const tools = new Map<string, McpTool>();
  for (const tool of listed) {
    // Each schema takes some milliseconds to compile, and runs are going on.
    await setImmediate();
    const name = toolName(server, tool.name);
    const fault = faultOf(tool);
    const description = cut(tool.description || tool.title || tool.name, MAX_DESCRIPTION_LENGTH);
    tools.set(name, {
      name,
      remoteName: tool.name,
      description,
      schema: fault ? {} : tool.inputSchema,
      problem: fault?.message,
      problemDetail: fault,
    });
  }
  return [...tools.values()];
}
