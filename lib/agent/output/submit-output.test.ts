import { expect, test } from 'vitest';
import { submission } from '@/lib/sessions/submit';
import { calling, testRuntime } from '@/testing/runtime';

const { model, play, ask } = await testRuntime({ env: { FINBAYES_MAX_STEPS: '6' } });

const schema = { type: 'object', properties: { p: { type: 'number', maximum: 1 } }, required: ['p'] };
const submitting = (value) => calling(['submit_output', value]);
const toolsOf = (request) => request.tools.map((tool) => tool.function.name);

test('the run researches freely, and a value that fits ends it', async () => {
  play(calling(['calculate', { expression: '7/10' }]), submitting({ p: 7 }), submitting({ p: 0.7 }));
  expect(await ask('How likely?', { schema })).toMatchObject({ status: 'completed', output: { p: 0.7 }, steps: 3 });
  expect(model.requests.map((request) => request.tool_choice)).not.toContain('required');
  expect(model.requests[2].messages.at(-1).content).toContain('/p must be <= 1');
});

test('a run that stops in prose has its other tools taken, and the call forced', async () => {
  play({ text: 'About 70%.' }, calling('quote'), submitting({ p: 0.7 }));
  expect((await ask('How likely?', { schema })).output).toEqual({ p: 0.7 });
  expect([toolsOf(model.requests[1]), model.requests[1].tool_choice]).toEqual([['submit_output'], 'required']);
  expect(model.requests[2].messages.at(-1).content).toContain('Denied');
});

test('a provider that refuses a forced call is asked unforced', async () => {
  play({ text: 'About 70%.' }, (request) =>
    request.tool_choice === 'required' ? { status: 400 } : submitting({ p: 0.7 }),
  );
  expect((await ask('How likely?', { schema })).output).toEqual({ p: 0.7 });
});

test.each([
  [submitting({ p: 7 }), 3],
  [{ text: 'No.' }, 4],
])('a model that never gives a fitting value fails the run', async (reply, steps) => {
  play(reply);
  expect(await ask('How likely?', { schema })).toMatchObject({
    status: 'failed',
    output: null,
    error: { code: 'no_output' },
    steps,
  });
});

test('a spent budget still ends in a value', async () => {
  let step = 0;
  play((request) =>
    toolsOf(request).length === 1 ? submitting({ p: 0.5 }) : calling(['calculate', { expression: `${step++}` }]),
  );
  expect(await ask('How likely?', { schema })).toMatchObject({ stopReason: 'budget', output: { p: 0.5 } });
});

test.each([
  [
    { type: 'array', items: { $ref: '#/$defs/day' }, $defs: { day: { type: 'string', format: 'date' } } },
    ['soon'],
    ['2024-02-29'],
  ],
  [{ $schema: 'http://json-schema.org/draft-07/schema#', type: 'boolean' }, 'no', false],
  [{ type: 'string' }, 1, '123'],
])('a schema for something other than an object works too: %j', async (other, wrong, right) => {
  play(submitting({ value: wrong }), submitting({ value: right }));
  expect(await ask('Which?', { schema: other })).toMatchObject({ output: right, steps: 2 });
});

test('a person is never offered submit_output, also after a run that was', async () => {
  play(submitting({ p: 1 }), { text: 'Prose.' });
  const { sessionId } = await ask('Machine.', { schema });
  expect((await ask('Person.', { sessionId })).answer).toBe('Prose.');
  expect(toolsOf(model.requests[1])).not.toContain('submit_output');
});

test.each([
  [{ type: 'nmuber' }, 'not a valid JSON Schema'],
  [{ $ref: 'https://example.com/schema.json' }, 'not a valid JSON Schema'],
  [Array.from({ length: 5000 }).reduce((items) => ({ items }), {}), 'nested'],
  [{ description: 'x'.repeat(60_000) }, 'at most 50000'],
])('a bad schema is refused when it is sent (%#)', (bad, words) => {
  expect(submission.safeParse({ message: 'x', schema: bad }).error.issues[0].message).toContain(words);
});

test('a pattern that backtracks without end is cut off', async () => {
  const words = { type: 'string', pattern: '^(\\w+\\s?)*$' };
  play(
    submitting({ value: 'Apple reported stronger quarterly revenue than analysts expected.' }),
    submitting({ value: 'Yes' }),
  );
  expect((await ask('Well?', { schema: words })).output).toBe('Yes');
  expect(model.requests[1].messages.at(-1).content).toContain('could not be checked in time');
});
