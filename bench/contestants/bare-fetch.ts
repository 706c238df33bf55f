// The floor: it checks nothing, streams nothing and stores nothing.
import { lookUp } from '../workload';
import { serve, workload } from './peer';

const tools = workload.tools.map(({ name, description, inputSchema }) => ({
  type: 'function',
  function: { name, description, parameters: inputSchema },
}));

serve(async (content) => {
  const messages: unknown[] = [
    { role: 'system', content: workload.system },
    { role: 'user', content },
  ];
  for (;;) {
    const body = JSON.stringify({ model: 'bench', messages, tools });
    const response = await fetch(`${workload.modelUrl}/chat/completions`, { method: 'POST', body });
    const { message } = (await response.json()).choices[0];
    if (!message.tool_calls) return message.content;
    messages.push(message);
    for (const call of message.tool_calls) {
      const result = lookUp(JSON.parse(call.function.arguments).page);
      messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(result) });
    }
  }
});
