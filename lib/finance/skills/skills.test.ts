import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packageFile } from '@/db/package-file';
import { readSkillFolders } from '@/lib/agent/skills/folders';
import { calling, dataOf, OWNER, testRuntime } from '@/testing/runtime';

const root = packageFile('lib/finance/skills');
const skills = readSkillFolders(root);
const { runtime, model, play, ask, eventsOf } = await testRuntime();

describe.each(skills)('$name', ({ name, description, files: [main, ...others] }) => {
  test('is named as its folder, and says when to use it and when not to', () => {
    expect(readdirSync(`${root}/${name}`)).toContain('SKILL.md');
    expect(description).toMatch(/\. Use when .+\. Don't use when .+\.$/);
  });

  test('is short in the index, and read in one page', () => {
    expect(description.length).toBeLessThanOrEqual(250);
    for (const { content } of [main, ...others]) expect(content.length).toBeLessThanOrEqual(8000);
  });

  test('points to each of its supporting files', () => {
    expect(others.filter(({ path }) => !main.content.includes(path))).toEqual([]);
  });

  test('enters the context only when it is loaded', async () => {
    play(calling(['load_skill', { name }]), { text: 'Done.' });
    await ask('go');
    const [before, after] = model.requests;
    expect(before.messages[0].content).toContain(`${name}: ${description}`);
    expect(JSON.stringify(before)).not.toContain('## Method');
    expect(after.messages.at(-1).content).toContain('## Method');
  });
});

/** Runs a supporting file's code as the model would, on imported closes. */
async function runReference(name, closesBySymbol) {
  for (const [symbol, closes] of Object.entries(closesBySymbol)) {
    const lines = [['Date', 'Close'], ...Object.entries(closes)];
    await runtime.finance.imports.add(OWNER, Buffer.from(lines.join('\n')), { symbol });
  }
  const [, code] = /```js\n(.*?)```/s.exec(skills.find((skill) => skill.name === name).files[1].content);
  play(calling(['run_code', { code }]), { text: 'Done.' });
  return dataOf(await eventsOf(await ask('go')), 'tool.finished').at(-1).output.result;
}

test('the falls run from a peak to its recovery, and not from the high to an earlier low', async () => {
  const closes = [80, 40, 60, 80, 128, 96, 112].map((close, index) => [`2020-03-0${index + 2}`, close]);
  expect(await runReference('assess-drawdown', { AAPL: Object.fromEntries(closes) })).toMatchObject({
    belowPeakAtEnd: -0.125,
    fallsOf20Percent: 2,
    worst: [
      { depth: -0.5, peak: '2020-03-02', trough: '2020-03-03', recovered: '2020-03-05', daysBelowPeak: 3 },
      { depth: -0.25, peak: '2020-03-06', trough: '2020-03-07', recovered: null, daysBelowPeak: 2 },
    ],
  });
});

test('returns are compared on the dates that the series share', async () => {
  const { from, results } = await runReference('compare-performance', {
    AAPL: { '2020-06-01': 90, '2020-12-31': 100, '2021-12-31': 75, '2022-12-31': 144 },
    MSFT: { '2020-12-31': 100, '2021-06-01': 70, '2021-12-31': 110, '2022-12-31': 121 },
  });
  const near = (value) => expect.closeTo(value, 3);
  expect(from).toBe('2020-12-31');
  expect(results).toMatchObject([
    { total: near(0.44), perYear: near(0.2), worstFall: -0.25, volatility: near(Math.log(1.92 / 0.75) / Math.SQRT2) },
    { total: near(0.21), perYear: near(0.1), worstFall: 0, volatility: near(0) },
  ]);
});
