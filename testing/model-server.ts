// A scripted server that speaks OpenAI's chat completions. Playwright uses it too, so it knows nothing of Vitest.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

type Message = { role: string; content?: unknown; tool_calls?: { id: string }[]; tool_call_id?: string };

export type ChatRequest = { model: string; messages: Message[]; [field: string]: unknown };

export type Reply = {
  text?: string | AsyncIterable<string>;
  reasoning?: string;
  /** An `input` that is a string is sent as it is, JSON or not. */
  calls?: { name: string; input?: unknown }[];
  /** Answers with this error status and `message` in place of a stream. */
  status?: number;
  message?: string;
  headers?: Record<string, string>;
  /** Drops the connection after the content, before the finish reason. */
  cut?: boolean;
  finishReason?: string;
  inputTokens?: number;
};

type Script = Reply | ((request: ChatRequest) => Reply | Promise<Reply>);

/** Each call needs its result straight after it, and each result its call. */
function pairsUp(messages: Message[]): boolean {
  let open = new Set<string | undefined>();
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!open.delete(message.tool_call_id)) return false;
    } else {
      if (open.size) return false;
      open = new Set(message.tool_calls?.map((call) => call.id));
    }
  }
  return open.size === 0;
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers?: Reply['headers']) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function stream(response: ServerResponse, request: ChatRequest, reply: Reply) {
  const send = (chunk: object) => response.write(`data: ${JSON.stringify({ model: request.model, ...chunk })}\n\n`);
  const sendDelta = (delta: object) => send({ choices: [{ index: 0, delta }] });
  const { text = [], calls = [], inputTokens = 100 } = reply;

  response.writeHead(200, { 'content-type': 'text/event-stream', ...reply.headers });
  sendDelta({ role: 'assistant' });
  if (reply.reasoning) sendDelta({ reasoning_content: reply.reasoning });
  for await (const content of typeof text === 'string' ? [text] : text) {
    if (response.destroyed) return;
    sendDelta({ content });
  }
  for (const [index, { name, input = {} }] of calls.entries()) {
    const call = { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) };
    sendDelta({ tool_calls: [{ index, id: `call_${index}`, type: 'function', function: call }] });
  }
  if (reply.cut) return void response.write('\n', () => response.destroy());

  const reason = reply.finishReason ?? (calls.length ? 'tool_calls' : 'stop');
  send({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
  if (request.stream_options) send({ choices: [], usage: { prompt_tokens: inputTokens, completion_tokens: 10 } });
  response.end('data: [DONE]\n\n');
}

/** By default a finished reply counts 100 tokens in and 10 out. The server lists one model, `scripted`, and answers as any. */
export async function startModelServer() {
  const requests: ChatRequest[] = [];
  let scripts: Script[] = [{ text: 'Done.' }];

  async function replyTo(request: ChatRequest): Promise<Reply> {
    requests.push(request);
    if (!pairsUp(request.messages)) return { status: 400, message: 'The tool calls and their results do not pair.' };
    const script = (scripts.length > 1 ? scripts.shift() : scripts[0]) ?? {};
    return typeof script === 'function' ? script(request) : script;
  }

  const server = createServer(async (incoming, response) => {
    if (incoming.method === 'GET') return sendJson(response, 200, { data: [{ id: 'scripted' }] });
    const request = (await json(incoming).catch(() => undefined)) as ChatRequest | undefined;
    if (!request) return sendJson(response, 400, { error: { message: 'The body is not JSON.' } });
    const reply = await replyTo(request);
    // Enough of Ollama's own API to set it up and get an answer.
    if (incoming.url === '/api/chat') return sendJson(response, 200, { message: { content: reply.text }, done: true });
    if (!reply.status) return stream(response, request, reply);
    sendJson(response, reply.status, { error: { message: reply.message ?? 'A scripted failure.' } }, reply.headers);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    /** The value for `FINBAYES_CUSTOM_BASE_URL`. */
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    /** Replaces the script. Replies are used in turn, and the last one repeats. */
    reply(...replies: Script[]) {
      scripts = replies;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
