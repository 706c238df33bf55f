import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf } from '@/lib/log/events';
import { draftReply } from './reply';

const options = { seed: 1, numRuns: 200 };

test('the deltas of each type add up to its text in the reply', () => {
  const block = fc.tuple(fc.constantFrom('text', 'reasoning'), fc.array(fc.string({ unit: 'grapheme' })));
  const property = fc.property(fc.array(block), (blocks) => {
    const streamed = { text: '', reasoning: '' };
    const draft = draftReply((type, text) => (streamed[type] += text));
    for (const [type, deltas] of blocks) {
      draft.add({ type: `${type}-start`, id: '0' });
      for (const delta of deltas) draft.add({ type: `${type}-delta`, id: '0', delta });
    }
    const content = draft.content(false);
    expect({ text: textOf(content), reasoning: textOf(content, 'reasoning') }).toEqual(streamed);
  });
  fc.assert(property, options);
});

test('arguments that are cut anywhere make a malformed call, and whole ones do not', () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.nat(), (input, at) => {
    const whole = JSON.stringify(input);
    const part = whole.slice(0, 1 + (at % (whole.length - 1)));
    const draft = draftReply(() => {});
    for (const text of [whole, part]) draft.add({ type: 'tool-call', toolCallId: 'a', toolName: 'quote', input: text });
    expect(draft.content(false).map((call) => call.malformed)).toEqual([undefined, part]);
  });
  fc.assert(property, options);
});
