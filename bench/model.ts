// A model with no latency, on loopback. "Steps: N" gets N - 1 tool calls and then the answer; any other message gets one.
// "Speak slowly" gets one word at once, and the end of the stream later.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROLES } from './roles';
import { ANSWER, FIRST_WORD } from './workload';

const PAUSE_MS = 100;

const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

/** Counted in the raw bytes: parsing a long request would add the model's own time to every contestant's. */
function resultsIn(body: Buffer): number {
  let count = 0;
  for (let at = body.indexOf('"tool_call_id"'); at >= 0; at = body.indexOf('"tool_call_id"', at + 1)) count++;
  return count;
}

/** The page that the next call asks for, or none when it is time to answer. */
function nextPage(body: Buffer, requests: number): number | undefined {
  const at = body.indexOf('Steps: ');
  if (at >= 0) {
    const done = resultsIn(body);
    return done + 1 < Number.parseInt(body.toString('latin1', at + 7, at + 12), 10) ? done : undefined;
  }
  const isAsked = body.lastIndexOf('"role":"user"') > body.lastIndexOf('"role":"tool"');
  return isAsked && body.includes('"tools":[{') ? requests : undefined;
}

const saying = (content: string) => ({ message: { role: 'assistant', content }, finish_reason: 'stop' });

function calling(id: string, name: string, input: object) {
  const tool_calls = [{ index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }];
  return { message: { role: 'assistant', content: null, tool_calls }, finish_reason: 'tool_calls' };
}

async function replyTo(body: Buffer, requests: number) {
  const said = await ROLES[/"model":"(\w+)"/.exec(body.toString('latin1', 0, 40))?.[1] ?? '']?.(body);
  if (said) return typeof said === 'string' ? saying(said) : calling('output', 'submit_output', said);
  if (body.includes('Speak slowly')) return saying(FIRST_WORD);
  const page = nextPage(body, requests);
  return page === undefined ? saying(ANSWER) : calling(`call_${page}`, 'look_up_0', { page });
}

export async function startModel() {
  let requests = 0;
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', async () => {
      const body = Buffer.concat(chunks);
      const { message, finish_reason } = await replyTo(body, requests);
      const common = { id: `reply-${requests++}`, model: 'bench' };
      if (!body.includes('"stream":true')) {
        response.writeHead(200, { 'content-type': 'application/json' });
        return response.end(JSON.stringify({ ...common, choices: [{ index: 0, message, finish_reason }], usage }));
      }
      const events = [
        { choices: [{ index: 0, delta: message }] },
        { choices: [{ index: 0, delta: {}, finish_reason }] },
        { choices: [], usage },
      ].map((chunk) => `data: ${JSON.stringify({ ...common, ...chunk })}\n\n`);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      if (message.content === FIRST_WORD) {
        response.write(events.shift());
        await sleep(PAUSE_MS);
      }
      response.end(`${events.join('')}data: [DONE]\n\n`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: () => requests,
    close: () => server.close().closeAllConnections(),
  };
}
