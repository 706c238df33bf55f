import type { JSONObject } from '@ai-sdk/provider';
import { type CallToolResult, SdkHttpError } from '@modelcontextprotocol/client';
import type { McpTool } from '@/db/schema/mcp';
import { AppError, report } from '@/lib/base/errors';
import { ToolTimeout } from '../tools/toolbox';
import { catalogOf } from './catalog';
import type { Config } from './config';
import { type Connection, connect } from './connection';
import type { Server, StoredServers } from './servers';

export type Usable = Server & { config: Config };

/** This process's connections, one a server, each opened by the first call that needs it. */
export function createCalls(servers: StoredServers) {
  /** By `sealed`, so that a server that is saved again gets a new one. */
  const kept = new Map<string, Connection>();
  const open = new Set<Connection>();
  let isClosed = false;

  const noting = (error: unknown) => isClosed || report("noting an MCP server's state", error);

  /** New calls get a new connection. Those of other runs that are under way may still finish on this one. */
  async function drop(connection: Connection) {
    for (const [sealed, other] of kept) if (other === connection) kept.delete(sealed);
    await connection.idle();
    await connection.close().catch((error) => report('closing an MCP connection', error));
    open.delete(connection);
  }

  async function list(server: Server, connection: Connection) {
    const contact = await connection
      .listTools()
      .then(async (listed) => ({ tools: await catalogOf(server.name, listed) }))
      .catch((error) => ({ error: connection.explain(error) }));
    // A connection that ends with this process says nothing of the server.
    if (!isClosed) await servers.record(server, contact);
  }

  /** Lists a server's tools on a connection of its own, since this process may run no calls. */
  async function check(server: Usable) {
    const connection = connect(server.config);
    open.add(connection);
    await list(server, connection).finally(() => drop(connection));
  }

  function connectionTo(server: Usable): Connection {
    const known = kept.get(server.sealed);
    if (known) return known;
    const refresh = () => void list(server, connection).catch(noting);
    const connection = connect(server.config, { toolsChanged: refresh, closed: () => drop(connection) });
    kept.set(server.sealed, connection);
    open.add(connection);
    refresh();
    return connection;
  }

  async function call(server: Usable, tool: McpTool, input: JSONObject, signal: AbortSignal): Promise<CallToolResult> {
    const { name } = server;
    const isFresh = !kept.has(server.sealed);
    const connection = connectionTo(server);
    await connection.ready.catch(() => {
      drop(connection);
      throw new AppError('source_failed', 'mcp_unreachable', { name });
    });
    try {
      signal.throwIfAborted();
      return await connection.callTool(tool, input, signal);
    } catch (error) {
      if (signal.aborted && !(signal.reason instanceof ToolTimeout)) throw error;
      const status = error instanceof SdkHttpError ? error.status : undefined;
      drop(connection);
      // The protocol's sign that the session has expired, and that the call was not taken.
      if (status === 404 && !isFresh) return call(server, tool, input, signal);
      await servers.record(server, { error: connection.explain(error) }).catch(noting);
      if (status && status < 500) throw new AppError('source_failed', 'mcp_refused', { name, status });
      throw new AppError('source_failed', 'mcp_silent', { name });
    }
  }

  return {
    check,
    call,
    /** Ends the connections to servers that were changed, turned off or removed. */
    keepOnly(current: Usable[]) {
      for (const [sealed, connection] of kept)
        if (!current.some((server) => server.sealed === sealed)) drop(connection);
    },
    async close() {
      isClosed = true;
      await Promise.allSettled([...open].map((connection) => connection.close()));
    },
  };
}
