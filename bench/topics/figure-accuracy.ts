// How many true figures the check matches, and how many wrong ones it passes: the figures in docs/answers.md.
// RECORDINGS names the folder that `recordings.ts` reads.

import { ok } from 'node:assert';
import fc from 'fast-check';
import { checkFigures, type Result } from '@/lib/finance/answer/evidence';
import { withClosing } from '../closing';
import { recordedResults } from '../recordings';
import { spellingsOf, trueFigures, written } from '../true-figures';

const { RECORDINGS, VERBOSE } = process.env;
const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed: 3, numRuns: 99_991 });
let drawn = 0;
const random = () => (draws[drawn++ % draws.length] ?? 0) / 10_000;

const ROUNDS = 5;

/** In each round, writes every figure of a result once as it is, and once wrong by 5% to 50%. */
function trial(result: Result, seen: Result[], sentence: (name: string, text: string) => string) {
  const pairs = Array.from({ length: ROUNDS }, () => trueFigures(result))
    .flat()
    .flatMap((figure) => {
      const spellings = spellingsOf(figure);
      const spelling = spellings[Math.floor(random() * spellings.length)];
      if (!spelling) return [];
      const wrong = written(figure, spelling, 1 + (random() < 0.5 ? -1 : 1) * (0.05 + 0.45 * random()));
      return [{ name: figure.name, right: written(figure, spelling).text, wrong: wrong.error >= 0.05 && wrong.text }];
    });
  function check(which: 'right' | 'wrong') {
    const lines = pairs.flatMap((pair) => (pair[which] ? sentence(pair.name, pair[which]) : []));
    const answer = lines.join('\n');
    const figures = checkFigures(answer, seen, () => true).filter(({ source }) => source);
    const matched = new Map(figures.map((figure) => [answer.slice(0, figure.start).split('\n').length - 1, figure]));
    const odd = lines.flatMap((line, at) =>
      matched.has(at) === (which === 'wrong')
        ? `${result.tool}: ${line} ${JSON.stringify(matched.get(at)?.from) ?? ''}`
        : [],
    );
    if (VERBOSE && odd.length) console.log(which, seen.length, odd.slice(0, 6).join('\n'));
    return { count: lines.length, matched: matched.size };
  }
  // No check can refuse a sentence that would be true of another period or row.
  const truths = new Set(
    seen
      .flatMap(trueFigures)
      .flatMap((figure) =>
        spellingsOf(figure).map((spelling) => sentence(figure.name, written(figure, spelling).text)),
      ),
  );
  const alsoTrue = pairs.filter(({ name, wrong }) => wrong && truths.has(sentence(name, wrong)));
  return { right: check('right'), wrong: check('wrong'), alsoTrue: alsoTrue.length };
}

type Trial = ReturnType<typeof trial>;

function rates(trials: Trial[]) {
  const total = (of: (each: Trial) => number) => trials.reduce((sum, each) => sum + of(each), 0);
  const percent = (of: (each: Trial) => number, whole: number) => Number(((100 * total(of)) / whole).toFixed(2));
  const [right, wrong] = [total((each) => each.right.count), total((each) => each.wrong.count)];
  return {
    right,
    matched: percent((each) => each.right.matched, right),
    wrong,
    passed: percent((each) => each.wrong.matched, wrong),
    alsoTrue: percent((each) => each.alsoTrue, wrong),
  };
}

function printRates({ results, heldOut }: Awaited<ReturnType<typeof recordedResults>>) {
  const named = (name: string, text: string) => `The ${name} was ${text}.`;
  const alone = results.map((result) => trial(result, [result], named));
  const together = (group: Result[]) => rates(group.map((result) => trial(result, group, named)));
  const [apple = [], nvidia = []] = ['AAPL', 'NVDA'].map((symbol) =>
    results.filter(({ input }) => Object(input).symbol === symbol),
  );
  const byTool = [...new Set(results.map(({ tool }) => tool))].map((tool) => [
    tool,
    rates(alone.filter((_, at) => results[at]?.tool === tool)),
  ]);
  const table = {
    ...Object.fromEntries(byTool),
    [`all ${results.length} results`]: rates(alone),
    'with no field named': rates(results.map((result) => trial(result, [result], (_name, text) => `It was ${text}.`))),
    [`among ${apple.length} results on Apple`]: together(apple),
    [`among ${nvidia.length} results on Nvidia`]: together(nvidia),
    [`among ${heldOut.length} held-out results`]: together(heldOut),
  };
  console.table(table);
  ok(rates(alone).matched >= 98 && rates(alone).passed <= 5, 'The aim is 98% matched and at most 5% passed.');
}

if (RECORDINGS) await withClosing(async (closing) => printRates(await recordedResults(closing, RECORDINGS)));
else console.log('Skipped figure-accuracy: RECORDINGS names no folder.');
