// A plain two-node graph with the Postgres saver. `sync` is the setting under which it loses no step in a crash.
import { randomUUID } from 'node:crypto';
import { type BaseMessage, HumanMessage, SystemMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ChatOpenAI } from '@langchain/openai';
import { lookUp } from '../workload';
import { serve, workload } from './peer';

const tools = workload.tools.map(({ name, description, inputSchema }) =>
  tool((input) => JSON.stringify(lookUp((input as { page: number }).page)), { name, description, schema: inputSchema }),
);

const model = new ChatOpenAI({
  model: 'bench',
  apiKey: 'none',
  configuration: { baseURL: workload.modelUrl },
}).bindTools(tools);

// Not the `streaming` option: with it the client downloads a tokenizer and counts every request again.
async function streamed(messages: BaseMessage[]) {
  const chunks = [];
  for await (const chunk of await model.stream(messages)) chunks.push(chunk);
  return chunks.reduce((reply, chunk) => reply.concat(chunk));
}

const ask = process.argv.includes('--stream') ? streamed : (messages: BaseMessage[]) => model.invoke(messages);

const checkpointer = PostgresSaver.fromConnString(workload.databaseUrl);
await checkpointer.setup();

const system = new SystemMessage(workload.system);
const graph = new StateGraph(MessagesAnnotation)
  .addNode('model', async ({ messages }) => ({ messages: [await ask([system, ...messages])] }))
  .addNode('tools', new ToolNode(tools))
  .addEdge(START, 'model')
  .addConditionalEdges('model', toolsCondition)
  .addEdge('tools', 'model')
  .compile({ checkpointer });

serve(async (message) => {
  const { messages } = await graph.invoke(
    { messages: [new HumanMessage(message)] },
    { configurable: { thread_id: randomUUID() }, durability: 'sync', recursionLimit: 1000 },
  );
  return messages.at(-1)?.text ?? '';
});
