import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { freshEnvironment } from '@/testing/database';
import { answering, RIGHT } from '@/testing/eval-answers';
import { fileOf } from '@/testing/experiments';
import { testProduct } from '@/testing/product';
import { spawnCli } from '@/testing/product-process';
import { never } from '@/testing/runtime';

const { model, product } = await testProduct();

const evaluate = (...args) => spawnCli(['eval', ...args], product.env);

test('with no server running it starts one, and runs the built-in cases', async () => {
  model.reply(answering(RIGHT));
  const env = { ...product.env, ...(await freshEnvironment()) };
  const { child, ended } = spawnCli(['eval', '--json', '--model', 'custom/other', '--filter', 'forecast-'], env);
  const printed = [];
  child.stdout.on('data', (chunk) => printed.push(chunk));
  const { code } = await ended;
  const report = JSON.parse(String(Buffer.concat(printed)));
  expect(report.arms).toMatchObject([{ model: 'custom/other', passed: { count: 4, of: 4 }, cost: null }]);
  expect(code).toBe(0);
});

test('a failure is printed as plain text with its cause and its trace, and is exit code 1', async () => {
  model.reply({ text: 'It is\n\u001b[2J$99.' });
  const { code, output } = await evaluate('--filter', 'PLAIN-S').ended;
  const [run] = (await product.api('/runs')).items;
  expect(output).toMatch(/^FAIL {2}plain-sentence .*\n +It did not call quote/);
  expect(output).toContain(`Answer: It is [2J$99.\n      ${product.url}/traces/${run.id}\n`);
  expect(output).toContain('custom/scripted\n  0 of 1 passed (0% to 79%)');
  expect(code).toBe(1);
});

test('with several arms, only one that is worse than the first is exit code 1', async () => {
  writeFileSync(join(product.home, 'six.json'), fileOf(Array(6).fill({})));
  model.reply((request) => ({ text: request.model === 'good' ? 'Done.' : 'No.' }));
  const compare = (models) => evaluate('six.json', '--model', models, '--concurrency', '12').ended;
  expect(await compare('custom/bad,custom/good')).toEqual({ code: 0, output: expect.stringContaining('6 gained') });
  expect(await compare('custom/good,custom/bad')).toEqual({ code: 1, output: expect.stringContaining('6 lost') });
});

test('Ctrl-C cancels the runs', async () => {
  model.requests.length = 0;
  model.reply(() => never);
  const command = evaluate();
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 30_000);
  expect(await command.stop('SIGINT')).toEqual({
    code: 130,
    output: expect.stringContaining('finbayes eval --resume'),
  });
  await vi.waitFor(async () => expect((await product.api('/runs?status=cancelled')).items).toHaveLength(2), 30_000);
});

test('a bad file, filter or option is named', async () => {
  writeFileSync(join(product.home, 'mine.yaml'), '- name: mine\n  ask: Hi\n  expect: {}');
  const failure = (words) => ({ code: 1, output: expect.stringContaining(words) });
  expect(await evaluate('mine.yaml').ended).toEqual(failure('mine.yaml, line 3, case mine'));
  expect(await evaluate('--filter', 'nothing').ended).toEqual(failure('"nothing"'));
  expect(await evaluate('--concurrency', '0').ended).toEqual(failure('concurrency'));
});
