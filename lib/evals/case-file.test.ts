import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patternOf } from './case';
import { parseCases, readCases } from './case-file';

const GOOD = '- name: first\n  ask: Hi\n  expect:\n    says: hello\n';
const second = (lines) => `${GOOD}- name: second\n  ask: Hi\n${lines}\n`;

test.each([
  ['', 'f, line 1: must be a list of cases'],
  ['[]', 'f, line 1: has no cases'],
  [second('  ask: Again'), 'f, line 7: Map keys must be unique'],
  [second(''), /^f, line 5, case second, expect: /],
  [second('  expect: {}'), 'f, line 7, case second, expect: must hold at least one check'],
  [second('  expect:\n    says: a\n    sayz: b'), 'f, line 9, case second, expect: has no field named sayz'],
  [second('  expect:\n    numbers:\n      - value: 1'), /^f, line 9, case second, expect.numbers.0.within: /],
  [second('  expect:\n    says: /(/'), /^f, line 8, case second, expect.says.0: Invalid regular expression/],
  [second('  expect:\n    says: *nothing'), /^f, line 8: .*nothing/],
  [second('  schema: { type: thing }\n  expect: { says: a }'), /^f, line 7, case second, schema: is not a valid JSON/],
  [`${GOOD}- ask: Hi\n  expect: { says: a }`, /^f, line 5, case 2, name: /],
  [GOOD + GOOD, 'f, line 5, case first, name: an earlier case has this name'],
])('a bad file is refused with its line and case: %j', (text, message) => {
  expect(() => parseCases(text, 'f')).toThrow(message);
});

test('a file from Windows is read, and many cases may share one check', () => {
  expect(parseCases(`\uFEFF${GOOD.replaceAll('\n', '\r\n')}`, 'f')).toMatchObject([{ name: 'first', data: 'sample' }]);
  const sharing = Array.from({ length: 500 }, (_, index) => `- { name: c${index}, ask: Hi, expect: { says: *a } }`);
  expect(parseCases(GOOD.replace('hello', '&a hello') + sharing.join('\n'), 'f')).toHaveLength(501);
});

test('words outside slashes are found as they are, whatever signs they hold', () => {
  const words = fc.string({ minLength: 1 }).filter((text) => !text.startsWith('/'));
  const property = fc.property(words, (says) => {
    const [{ turns }] = parseCases(JSON.stringify([{ name: 'a', ask: 'Hi', expect: { says } }]), 'f');
    expect(patternOf(turns[0].expect.says[0]).exec(`前${says}后`)?.[0]).toBe(says);
  });
  fc.assert(property, { seed: 1 });
});

test('a folder or a missing file is named', async () => {
  await expect(readCases('lib')).rejects.toThrow('lib is not a file');
  await expect(readCases('nowhere.yaml')).rejects.toThrow('nowhere.yaml');
});
