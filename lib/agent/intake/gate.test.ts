import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gate } from './gate';

test.each([
  'Research the chip makers.',
  'Can you do a deep dive on Costco?',
  'I own TSMC. Please write me an in-depth analysis of its moat.',
  'Do due diligence on Rivian',
  'dig deeper into that',
  'Thoroughly investigate why the yen fell',
  '深入研究一下贵州茅台',
  '请帮我对宁德时代做一个全面的分析',
  '帮我写一份关于英伟达的研究报告',
  '研究一下比亚迪的海外业务',
  `${'Pasted words. '.repeat(500)}\nResearch this company.`,
])('asks for research: %.60s', (message) => {
  expect(gate(message)).toEqual({ route: 'orchestrated', cause: 'asks_for_research' });
});

test.each([
  'Analyze NVDA, compare it with AMD, and forecast next quarter.',
  '1. Review the last earnings\n2) estimate fair value\n- identify the main risks',
  '先分析茅台的财报，再对比五粮液，最后预测明年的增速',
])('has several goals: %s', (message) => {
  expect(gate(message)).toEqual({ route: 'orchestrated', cause: 'several_goals' });
});

test.each([
  'Thanks!',
  'What is a P/E ratio?',
  'What’s due diligence?',
  'What does EBITDA stand for?',
  '什么是市盈率？',
  '深度研究是什么意思',
])('is plain: %s', (message) => expect(gate(message)).toEqual({ route: 'fast', cause: 'plain_question' }));

test.each([
  'What is driving copper?',
  'How much did Apple spend on research and development?',
  'Research and development costs at Intel in 2023?',
  'Research shows that momentum works. Does it?',
  'Compare KO and PEP, and explain the gap.',
  "Don't do a deep dive, just give me the price.",
  'Quickly research MSFT',
  'Run the company deep-dive workflow for AAPL',
  'Translate "Research the chip makers" into French',
  `Summarise this.\n${'Words. '.repeat(200)}\nResearch the market.\n${'Words. '.repeat(200)}`,
  '不用深入研究，告诉我股价',
  '茅台的研发费用是多少',
  '今天下跌的原因是什么',
])('is left open: %.60s', (message) => {
  expect(gate(message)).toBeUndefined();
});

test('what lies in the middle of a long message decides nothing', () => {
  const edge = 'Some pasted words. '.repeat(40);
  const middle = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('\nResearch it.\n'));
  fc.assert(
    fc.property(middle, (text) => gate(edge + text + edge) === undefined),
    { seed: 1 },
  );
});
