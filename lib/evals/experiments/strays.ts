import type { Worded } from '@/lib/finance/answer/fields/shape';
import type { RunRow } from '@/lib/log/events';
import type { Expectation } from '../case';
import { isNear, numbersIn, statesNumber } from '../numbers';

/**
 * How fields differ from the answer that they were read from, whether or not that answer is right. None means that
 * they have a conclusion, keep each expected number that the answer has, and hold no number of their own making.
 */
export function straysOf(fields: Worded, run: Pick<RunRow, 'message' | 'answer'>, { numbers = [] }: Expectation) {
  const answer = run.answer ?? '';
  const { probability, baseRate, ...texts } = fields;
  const chances = [probability, baseRate].flatMap((chance) => (chance === null ? [] : `${chance * 100}%`));
  const words = [...Object.values(texts).flat(), ...chances].join('\n');
  const known = numbersIn(`${run.message}\n${answer}`).flatMap((number) => [Math.abs(number), Math.abs(number) * 100]);
  const invented = numbersIn(words).filter((number) => !isNear(Math.abs(number), { value: known, within: 1e-9 }));
  const lost = numbers.filter((near) => statesNumber(answer, near) && !statesNumber(words, near));
  return [
    ...(fields.conclusion ? [] : ['The fields have no conclusion.']),
    ...lost.map(({ value }) => `The fields lose the number ${value.join(' or ')}.`),
    ...(invented.length ? [`The fields add ${[...new Set(invented)].slice(0, 5).join(', ')}.`] : []),
  ];
}
