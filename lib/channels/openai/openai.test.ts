import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { submitting, wordsIn } from '@/testing/cast';
import { testProduct } from '@/testing/product';
import { calling, never } from '@/testing/runtime';

const { model, product } = await testProduct();
const openai = new OpenAI({ baseURL: `${product.url}/api/v1`, apiKey: product.token });
const user = (content) => ({ role: 'user', content });
const asking = (messages, more = {}) => ({ model: 'finbayes', messages, ...more });
const complete = (messages, more?) => openai.chat.completions.create(asking(messages, more));
const runOf = ({ id }) => product.api(`/runs/${id}`);

test('the official client lists the model, and gets the answer with its usage', async () => {
  expect((await openai.models.list()).data.map(({ id }) => id)).toEqual(['finbayes']);
  model.reply(calling(['calculate', { expression: '1+1' }]), { text: 'Two.' });
  const completion = await complete(
    [{ role: 'system', content: 'Be terse.' }, user([{ type: 'text', text: 'Add.' }])],
    { temperature: 0 },
  );
  expect(completion).toMatchObject({
    choices: [{ message: { content: 'Two.' }, finish_reason: 'stop' }],
    usage: { total_tokens: 220 },
  });
  expect(wordsIn(model.requests.at(-1))).toMatch(/through openai.*Be terse\..*Add\./s);
});

test('a conversation goes on in its session, and an edited one in a new session whose past supports no figure', async () => {
  model.reply({ text: 'It is 777.7.' });
  const first = await complete([user('What is it?')]);
  const follow = (content) =>
    complete([user('What is it?'), { role: 'assistant', content }, user('Sure?')]).then(runOf);
  const edited = await follow('It is 777.7, I think.');
  expect(wordsIn(model.requests.at(-1))).toContain('assistant: It is 777.7, I think.');
  expect(edited.figures).toMatchObject([{ source: null }]);
  const { sessionId } = await runOf(first);
  expect([edited.sessionId === sessionId, (await follow('It is 777.7.')).sessionId === sessionId]).toEqual([
    false,
    true,
  ]);
  expect((await follow('It is 777.7.')).sessionId).not.toBe(sessionId);
});

test('a stream adds up to the words of every step, and says where one was cut', async () => {
  model.reply(
    { text: 'Half', cut: true },
    { text: 'Looking.', ...calling(['calculate', { expression: '1' }]) },
    { text: 'One.' },
  );
  const stream = openai.chat.completions.stream(asking([user('Go')], { stream_options: { include_usage: true } }));
  const { choices, usage } = await stream.finalChatCompletion();
  expect(choices[0].message.content).toMatch(
    /^(Half\n\n\[The reply was cut off, and begins again\.]\n\n)?Looking\.\n\nOne\.$/,
  );
  expect(usage.total_tokens).toBe(220);
});

test('response_format is the machine path, streamed or not', async () => {
  model.reply({ text: 'Thinking aloud.', ...submitting({ n: 3 }) });
  const request = asking([user('Count')], { response_format: zodResponseFormat(z.object({ n: z.number() }), 'count') });
  expect((await openai.chat.completions.parse(request)).choices[0].message.parsed).toEqual({ n: 3 });
  expect((await openai.chat.completions.stream(request).finalChatCompletion()).choices[0].message.parsed).toEqual({
    n: 3,
  });
});

test("the agent's question is the reply, and a failure is an error that the client does not retry", async () => {
  model.reply(calling(['ask_user', { question: 'Which year?' }]));
  expect(await openai.chat.completions.stream(asking([user('Go')])).finalContent()).toBe('Which year?');
  model.reply({ status: 400, message: 'Refused.' });
  const before = model.requests.length;
  await expect(complete([user('Go')])).rejects.toThrow('Refused.');
  await expect(openai.chat.completions.stream(asking([user('Go')])).finalContent()).rejects.toThrow('Refused.');
  expect(model.requests.length - before).toBe(2);
  await expect(complete([user('Go')], { tools: [{ type: 'function' }] })).rejects.toThrow('400 tools:');
});

test.each([true, false])('a caller that hangs up stops the run (stream: %s)', async (stream) => {
  const hangUp = new AbortController();
  model.reply(() => {
    hangUp.abort();
    return never;
  });
  await openai.chat.completions
    .create(asking([user(`Hang ${stream}`)], { stream }), { signal: hangUp.signal })
    .catch(() => {});
  const newest = async () => (await product.api('/runs?limit=1')).items[0].status;
  await expect.poll(newest, { timeout: 20_000 }).toBe('cancelled');
});

test('the OpenAPI document has each route with a summary and its inputs', async () => {
  const { paths } = await product.api('/openapi.json');
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.values(methods).map((operation) => ({ path, ...operation })),
  );
  expect(operations.filter(({ summary }) => !summary).map(({ operationId }) => operationId)).toEqual([]);
  for (const { path, parameters } of operations) {
    const named = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`);
    expect(named, path).toEqual(path.match(/{\w+}/g) ?? []);
  }
  expect(paths['/runs'].post.requestBody.content['application/json'].schema.required).toEqual(['message']);
});
