import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JSONObject } from '@ai-sdk/provider';
import {
  type CallToolResult,
  Client,
  isJSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { McpTool } from '@/db/schema/mcp';
import { problem, problemOf } from '@/lib/base/errors';
import type { Config } from './config';

/** `npx` and `uvx` download a server the first time that they start it. */
const CONNECT_MS = 60_000;
const PROBE_MS = 10_000;
const GOODBYE_MS = 1000;
/** The dispatcher's limit comes first. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const OUTPUT_KEPT = 2000;

const CUT = Symbol('cut');

/** The SDK leaves a call waiting when its stream breaks. It ignores this second answer where the first has come. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>) {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options);
    const error = { code: ProtocolErrorCode.InternalError, message: 'The connection broke during a call.', data: CUT };
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Behind a proxy, `npx` and most servers reach nothing without these. */
const NETWORK_VARIABLES = /^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i;

function transportOf({ command, args, env, cwd, url, headers }: Config) {
  if (!command) return new HttpTransport(new URL(url ?? ''), { requestInit: { headers } });
  const network = Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name));
  const given = { ...(Object.fromEntries(network) as Record<string, string>), ...env };
  // The SDK adds only PATH, HOME and the like to `env`. Our own folder has a `.env`, which many servers would load.
  return new StdioClientTransport({ command, args, env: given, cwd: cwd ?? homedir(), stderr: 'pipe' });
}

/** Node reports a missing folder with the same code as a missing program. */
const causeOf = (error: unknown) =>
  error instanceof Error && 'code' in error && error.code === 'ENOENT'
    ? problem('mcp_no_program', { cause: error.message })
    : problemOf(error);

/** Starts to connect. It can be closed at any time, also before it is `ready`. */
export function connect(config: Config, on: { toolsChanged?(): void; closed?(): void } = {}) {
  const transport = transportOf(config);
  const client = new Client(
    { name: 'finbayes', version: '1' },
    {
      logger: {},
      versionNegotiation: { mode: 'auto', probe: { timeoutMs: PROBE_MS } },
      listChanged: { tools: { autoRefresh: false, onChanged: () => on.toolsChanged?.() } },
    },
  );
  client.onclose = on.closed;
  let output = '';
  if (transport instanceof StdioClientTransport) {
    transport.stderr?.on('data', (chunk) => {
      output = (output + chunk).slice(-OUTPUT_KEPT);
    });
  }
  const ready = client.connect(transport, { timeout: CONNECT_MS });
  const going = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function listTools() {
    await ready;
    return (await client.listTools(undefined, { timeout: CONNECT_MS, cacheMode: 'refresh' })).tools;
  }

  /** Whatever the server answers is a result. It throws only when no answer came. */
  async function callTool(tool: McpTool, input: JSONObject, signal: AbortSignal): Promise<CallToolResult> {
    const name = tool.remoteName;
    // Without its output schema. The SDK checks that once the server has acted, and throws as if the call had failed.
    const toolDefinition = { name, inputSchema: tool.schema as Tool['inputSchema'] };
    const call = client.callTool({ name, arguments: input }, { signal, timeout: NO_TIMEOUT_MS, toolDefinition });
    going.add(call);
    try {
      return await call;
    } catch (error) {
      if (!(error instanceof ProtocolError) || error.data === CUT) throw error;
      return { isError: true, content: [{ type: 'text', text: error.message }] };
    } finally {
      going.delete(call);
    }
  }

  async function end() {
    if (transport instanceof HttpTransport) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })]);
    }
    await transport.close();
  }

  function close() {
    closing ??= Promise.resolve().then(end);
    return closing;
  }

  return {
    ready,
    listTools,
    callTool,
    /** For an admin: the failure, and the last that the program wrote. */
    explain: (error: unknown) =>
      output.trim() ? problem('mcp_output', { cause: causeOf(error), output: output.trim() }) : causeOf(error),
    idle: () => Promise.allSettled(going),
    close,
  };
}

export type Connection = ReturnType<typeof connect>;
