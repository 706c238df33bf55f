// Prints the figures in docs/answers.md. Run it with MEASURE=1, and with RECORDINGS set to a folder for the accuracy.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { recordedResults } from '@/testing/recordings';
import { calling, testRuntime } from '@/testing/runtime';
import { spellingsOf, trueFigures, written } from '@/testing/true-figures';
import { checkFigures } from './evidence';

const { RECORDINGS, VERBOSE } = process.env;
const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed: 3, numRuns: 99_991 });
let drawn = 0;
const random = () => draws[drawn++ % draws.length] / 10_000;

const ROUNDS = 5;

/** In each round, writes every figure of a result once as it is, and once wrong by 5% to 50%. */
function trial(result, seen, sentence) {
  const pairs = Array(ROUNDS)
    .fill(trueFigures(result))
    .flat()
    .flatMap((figure) => {
      const spellings = spellingsOf(figure);
      const spelling = spellings[Math.floor(random() * spellings.length)];
      if (!spelling) return [];
      const wrong = written(figure, spelling, 1 + (random() < 0.5 ? -1 : 1) * (0.05 + 0.45 * random()));
      return [{ name: figure.name, right: written(figure, spelling).text, wrong: wrong.error >= 0.05 && wrong.text }];
    });
  function check(which) {
    const lines = pairs.filter((pair) => pair[which]).map((pair) => sentence(pair.name, pair[which]));
    const answer = lines.join('\n');
    const figures = checkFigures(answer, seen, () => true).filter(({ source }) => source);
    const matched = new Map(figures.map((figure) => [answer.slice(0, figure.start).split('\n').length - 1, figure]));
    const odd = lines.flatMap((line, at) =>
      matched.has(at) === (which === 'wrong')
        ? `${result.tool}: ${line} ${JSON.stringify(matched.get(at)?.from) ?? ''}`
        : [],
    );
    if (VERBOSE && odd.length) console.log(which, seen.length, odd.slice(0, 6).join('\n'));
    return [lines.length, matched.size];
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
  return [...check('right'), ...check('wrong'), alsoTrue.length];
}

function rates(trials) {
  const [right, matched, wrong, passed, alsoTrue] = trials.reduce((sums, counts) =>
    sums.map((sum, at) => sum + counts[at]),
  );
  const percent = (part, whole) => Number(((100 * part) / whole).toFixed(2));
  return {
    right,
    matched: percent(matched, right),
    wrong,
    passed: percent(passed, wrong),
    alsoTrue: percent(alsoTrue, wrong),
  };
}

test.runIf(RECORDINGS)('true figures are matched, and wrong ones are not', { timeout: 600_000 }, async () => {
  const { results, heldOut } = await recordedResults(await testDatabase(), RECORDINGS);
  const named = (name, text) => `The ${name} was ${text}.`;
  const alone = results.map((result) => trial(result, [result], named));
  const together = (group) => rates(group.map((result) => trial(result, group, named)));
  const [apple, nvidia] = ['AAPL', 'NVDA'].map((symbol) => results.filter(({ input }) => input.symbol === symbol));
  const byTool = [...new Set(results.map(({ tool }) => tool))].map((tool) => [
    tool,
    rates(alone.filter((_, at) => results[at].tool === tool)),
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
  expect(rates(alone).matched).toBeGreaterThanOrEqual(98);
  expect(rates(alone).passed).toBeLessThanOrEqual(5);
});

test('the check in a session of 1,000 turns', { timeout: 1_800_000 }, async () => {
  const { db, ask, play, eventsOf } = await testRuntime();
  const history = calling(['price_history', { symbol: 'AAPL', from: '2020', to: '2020' }]);
  const times = {};
  let sessionId: string | undefined;
  async function median(text) {
    const all = [];
    for (let round = 0; round < 9; round++) {
      play(history, { text });
      const events = await eventsOf(await ask('And 99.5?', { sessionId }));
      const at = events.findIndex(({ type }) => type === 'figures.checked');
      all.push(Date.parse(events[at].at) - Date.parse(events[at - 1].at));
    }
    return all.sort((a, b) => a - b)[4];
  }
  play(history, { text: 'It is 99.5.' });
  const first = await ask('And 99.5?');
  sessionId = first.sessionId;
  for (const turns of [10, 100, 1000]) {
    // Copies of the first turn, ahead of it in the log, where no worker reads them.
    await db.raw(
      `insert into events (session_id, seq, at, run_id, type, data)
       select session_id, seq - n * $2, at - n * interval '1 minute', md5(n::text)::uuid, type,
         regexp_replace(data::text, '"(id|callId)":"', '"\\1":"' || n, 'g')::json
       from events, generate_series(1, $3) n where session_id = $1 and seq between 1 and $2 on conflict do nothing`,
      [sessionId, first.lastSeq, turns],
    );
    await db.raw('analyze');
    times[turns] = {
      'all found in the turn': await median('It is 99.5.'),
      'one unsupported': await median('It is 777.7.'),
    };
  }
  console.log(`Milliseconds, ${db.kind}:`, times);
});
