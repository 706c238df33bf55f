import { expect, test } from 'vitest';
import { decisionIn, isAcknowledgement } from './short-replies';

test.each([
  ['approve', ['Yes, go ahead', 'y', 'OK!', 'Looks good to me, please proceed.', "Sure, let's do it", 'No problem']],
  ['approve', ['好的，开始吧', '可以', '同意，按这个计划执行', '没问题，谢谢', '是的，继续', '👍']],
  ['reject', ['No', 'No thanks.', "Don't do it", '不用了', '不同意', '算了吧']],
  ['revise', ['Yes, but skip the second step', '可以，不过加上悲观情景']],
  [
    undefined,
    ['thanks', 'Go ahead?', '可以吗', 'Yes and no', "Don't go ahead", '不可以', '不太好', 'not ok', 'please', ''],
  ],
  [undefined, ['Go to cash', 'Start with Nvidia', 'yesterday', 'No, but what about AMD?', '好未来怎么样', 'OK 2']],
])('a reply decides %s: %j', (decision, replies) => {
  for (const reply of replies) expect(decisionIn(reply), reply).toBe(decision);
});

test('thanks and a bare yes ask for nothing, and anything beside them does', () => {
  const plain = ['thanks', 'Thank you so much!', 'Great, that was very helpful.', '谢谢你！', '好的，收到', 'ok'];
  expect(plain.filter(isAcknowledgement)).toEqual(plain);
  expect(['Thanks. Now do AMD.', '谢谢，再看看茅台', 'this', 'GOOD vs NICE'].filter(isAcknowledgement)).toEqual([]);
});
