// On a pseudo-terminal, which `script` from util-linux provides.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { wordsIn } from '@/testing/cast';
import { atEnd } from '@/testing/database';
import { testProduct } from '@/testing/product';
import { calling, deferred } from '@/testing/runtime';

const { model, product } = await testProduct();
const [CTRL_C, CTRL_D] = ['\u0003', '\u0004'];
const schedule = calling(['schedule', { cron: '0 8 * * *', timezone: 'UTC', prompt: 'Brief me' }]);

function open(args) {
  const env = { ...product.env, PATH: process.env.PATH, TERM: 'xterm', FINBAYES_TOKEN: product.token };
  const command = `exec "${process.execPath}" "${process.cwd()}/dist/cli.js" ${args}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], { env, cwd: product.home });
  atEnd(() => child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  return {
    type: (keys) => child.stdin.write(keys),
    async sees(words) {
      await expect.poll(() => screen, { timeout: 50_000 }).toContain(words);
      screen = screen.slice(screen.indexOf(words) + words.length);
    },
    code: once(child, 'close').then(([code]) => code),
  };
}

describe.runIf(process.platform === 'linux')('on a terminal', { timeout: 180_000 }, () => {
  test('Ctrl-C at an approval stops the run at once, and the chat goes on', async () => {
    model.reply(schedule, { text: 'Still here.' });
    const { type, sees, code } = open('chat');
    await sees('> ');
    type('Every day\r');
    await sees('Approve? [y/N]');
    type(`ye${CTRL_C}`);
    await sees('Stopped.');
    await sees('> ');
    type('\u001b[200~One\r茅台\u001b[201~\r');
    await sees('Still here.');
    expect(wordsIn(model.requests.at(-1))).toMatch(/(?<!ye)One\n茅台/);
    await sees('> ');
    type(CTRL_D);
    await sees('finbayes chat --session');
    expect(await code).toBe(0);
  });

  test.each([
    ['Ctrl-C', CTRL_C, 130],
    ['Ctrl-D', CTRL_D, 0],
    ['no', 'n\r', 0],
  ])('in ask, a yes typed ahead and then %s approve nothing', async (_, keys, expected) => {
    const typed = deferred();
    model.reply(() => typed.promise, { text: 'Fine.' });
    const { type, sees, code } = open('ask Daily');
    type('yes\r');
    await sees('yes');
    typed.resolve(schedule);
    await sees('Approve? [y/N]');
    type(keys);
    expect(await code).toBe(expected);
    expect((await product.api('/triggers')).items).toEqual([]);
  });

  test('in ask, a yes approves', async () => {
    model.reply(schedule, { text: '**Done**.' });
    const { type, sees, code } = open('ask Daily');
    await sees('Approve? [y/N]');
    type('Yes, go ahead\r');
    await sees('Done.');
    expect(await code).toBe(0);
    expect((await product.api('/triggers')).items).toHaveLength(1);
  });
});
