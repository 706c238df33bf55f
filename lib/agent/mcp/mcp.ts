import type { JSONObject } from '@ai-sdk/provider';
import type { Database } from '@/db/database';
import type { McpTool } from '@/db/schema/mcp';
import { AppError, detailed, report } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { createToolbox, type Toolbox } from '../tools/toolbox';
import type { createCalls, Usable } from './calls';
import { type ShownConfig, withoutSecrets } from './config';
import { remoteTool } from './remote-tool';
import { noSuchServer, type Server, storedServers } from './servers';

/** How long another process may go on with a list that has changed. */
const FRESH_FOR_MS = 1000;

const isUsable = (server: Server): server is Usable => Boolean(server.config && !server.config.disabled);

function stateOf({ config, error, checkedAt }: Server): 'off' | 'failed' | 'ready' | 'unchecked' {
  if (config?.disabled) return 'off';
  if (error) return 'failed';
  return checkedAt ? 'ready' : 'unchecked';
}

const shown = (server: Server) => ({
  name: server.name,
  config: server.config && withoutSecrets(server.config),
  state: stateOf(server),
  ...detailed('error', server.error),
  checkedAt: server.checkedAt,
  tools: server.tools.map(({ name, description, problem, problemDetail }) => ({
    name,
    description,
    problem,
    problemDetail,
  })),
});

export type ShownServer = ReturnType<typeof shown>;

export function createMcp(db: Database, settings: Settings) {
  const servers = storedServers(db, settings);
  let loaded: Promise<ReturnType<typeof createCalls>> | undefined;
  let remote = { stamp: '', usable: [] as Usable[], tools: new Map() as Toolbox };
  let lookedAt = 0;
  let looking = Promise.resolve();
  const joined = new WeakMap<Toolbox, { remote: Toolbox; tools: Toolbox }>();

  /** An installation that reaches no server never loads the SDK. */
  function calls() {
    loaded ??= import('./calls').then((module) => module.createCalls(servers));
    return loaded;
  }

  async function look() {
    const stamp = await servers.stamp();
    if (stamp === remote.stamp) return;
    const usable = (await servers.all()).filter(isUsable);
    (await loaded)?.keepOnly(usable);
    const tools = usable.flatMap((server) =>
      server.tools
        .filter((tool) => !tool.problem)
        .map((tool) => remoteTool(tool, (input, signal) => call(server.name, tool, input, signal))),
    );
    remote = { stamp, usable, tools: createToolbox(tools, () => ({})) };
  }

  function lookAgain() {
    lookedAt = Date.now();
    looking = looking.then(look).catch((error) => report('reading the MCP servers', error));
    return looking;
  }

  const current = () => (Date.now() - lookedAt < FRESH_FOR_MS ? looking : lookAgain());

  /** A run keeps the tools that it began with, but must not reach a server by settings that have been withdrawn. */
  async function call(serverName: string, tool: McpTool, input: JSONObject, signal: AbortSignal) {
    await current();
    const server = remote.usable.find((usable) => usable.name === serverName);
    if (!server) throw new AppError('not_found', 'mcp_server_off', { name: serverName });
    return (await calls()).call(server, tool, input, signal);
  }

  /** `own` and the servers' tools: the same object while neither changes. It asks the database, never a server. */
  async function addTo(own: Toolbox): Promise<Toolbox> {
    await current();
    if (!remote.tools.size) return own;
    const known = joined.get(own);
    if (known?.remote === remote.tools) return known.tools;
    const tools = new Map([...own, ...remote.tools]);
    joined.set(own, { remote: remote.tools, tools });
    return tools;
  }

  const list = async () => ({ items: (await servers.all()).map(shown), next: null });

  /** Connects to each, and stores its tools or the cause of its failure. */
  async function check(names: string[]) {
    const named = (await servers.all()).filter(({ name }) => names.includes(name));
    if (!named.length) throw noSuchServer();
    await Promise.all(named.filter(isUsable).map((await calls()).check));
    await lookAgain();
    return list();
  }

  return {
    addTo,
    list,
    check,
    async save(given: Record<string, ShownConfig>, ownerId: string, replace?: string[]) {
      await servers.save(given, ownerId, replace);
      return check(Object.keys(given));
    },
    async remove(name: string, ownerId: string) {
      await servers.remove(name, ownerId);
      await lookAgain();
    },
    close: async () => (await loaded)?.close(),
  };
}
