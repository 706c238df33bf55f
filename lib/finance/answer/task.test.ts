import { expect, test } from 'vitest';
import { leadingCalls, taskOf } from './task';

const call = (name, input = {}, status = 'ok') => ({ id: name, name, input, status });

test.each([
  ['Why did it fall?', 'explain'],
  ['分析一下贵州茅台', 'analyze'],
  ['Compare the risk of AAPL and MSFT', 'compare'],
  ['Will it close above 200?', 'forecast'],
  ['How bad could it get?', 'assess-risk'],
  ['Should I sell?', 'prepare-decision'],
  ['帮我复盘', 'look-back'],
  ['AAPL price', null],
])('"%s" is %s', (question, task) => {
  expect(taskOf(question, [])).toBe(task);
});

test('the skill that the model read outweighs the words', () => {
  const calls = [call('load_skill', { name: 'forecast' }), call('load_skill', { name: 'macro' })];
  expect(taskOf('Why?', [...calls, call('load_skill', { name: 'compare' }, 'error')])).toBe('forecast');
});

test('the task chooses which two widgets lead', () => {
  const calls = [call('price_history'), call('fundamentals'), call('risk'), call('compare_returns', {}, 'error')];
  const leading = (task) => leadingCalls(task, calls).map(({ name }) => name);
  expect(leading('assess-risk')).toEqual(['risk', 'price_history']);
  expect(leading('compare')).toEqual(['fundamentals', 'price_history']);
  expect(leading(null)).toEqual([]);
});
