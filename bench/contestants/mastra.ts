// An agent with Postgres memory. `savePerStep` stores each step without waiting for it, which is its fastest way.
import { randomUUID } from 'node:crypto';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { PostgresStore } from '@mastra/pg';
import { lookUp } from '../workload';
import { serve, workload } from './peer';

const tools = workload.tools.map(({ name, description, inputSchema }) =>
  createTool({
    id: name,
    description,
    inputSchema,
    execute: async (input) => lookUp((input as { page: number }).page),
  }),
);

const storage = new PostgresStore({ id: 'bench', connectionString: workload.databaseUrl });
await storage.init();

const agent = new Agent({
  id: 'bench',
  name: 'bench',
  instructions: workload.system,
  model: { id: 'custom/bench', url: workload.modelUrl, apiKey: 'none' },
  tools: Object.fromEntries(tools.map((tool) => [tool.id, tool])),
  memory: new Memory({ storage, options: { generateTitle: false } }),
});

serve(async (message) => {
  const options = { memory: { thread: randomUUID(), resource: 'bench' }, savePerStep: true, maxSteps: 1000 };
  return (await agent.generate(message, options)).text;
});
