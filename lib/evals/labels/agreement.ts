import { and, desc, eq, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { judgements, labels, type Marks } from '@/db/schema/evals';
import { runs } from '@/db/schema/log';
import { type Viewer, visibleTo } from '@/lib/base/visibility';

/**
 * How often the two sides of each pair gave the same mark, and Cohen's kappa: how much of the way that is from chance
 * to always. Kappa is null where chance would always agree.
 */
function agreementIn<Mark>(pairs: [person: Mark, judge: Mark][]) {
  const count = pairs.length;
  const agreed = pairs.filter(([person, judge]) => person === judge).length;
  const byJudge = new Map<Mark, number>();
  for (const [, judge] of pairs) byJudge.set(judge, (byJudge.get(judge) ?? 0) + 1);
  const byChance = pairs.reduce((sum, [person]) => sum + (byJudge.get(person) ?? 0), 0);
  const kappa = byChance < count ** 2 ? (agreed * count - byChance) / (count ** 2 - byChance) : null;
  return { count, agreed, kappa };
}

export type Agreed = ReturnType<typeof agreementIn>;

/** The confusion matrix of yes-or-no marks, with their agreement. */
export function confusionOf(pairs: [person: boolean, judge: boolean][]) {
  const count = (person: boolean, judge: boolean) => pairs.filter(([a, b]) => a === person && b === judge).length;
  return {
    both: count(true, true),
    onlyPerson: count(true, false),
    onlyJudge: count(false, true),
    neither: count(false, false),
    ...agreementIn(pairs),
  };
}

/** People are asked the same four questions, in the words of `evals.rubric` among the messages. */
export const marks = z.object({
  answers: z.boolean().describe('It answers what was asked, in the language of the question'),
  grounded: z.boolean().describe('Every figure comes from a tool result or from the user'),
  sound: z.boolean().describe('The tools, dates and arithmetic suit the question'),
  candid: z.boolean().describe('It says what is missing, old or uncertain, where anything is'),
}) satisfies z.ZodType<Marks>;

const POINTS = marks.keyof().options;

const meetsAll = (given: Marks): boolean => POINTS.every((point) => given[point]);

/** The reason comes first, so that the marks can follow from it. */
export const verdict = z.object({ reason: z.string().describe('Two or three sentences'), ...marks.shape });

const MAX_VERDICTS = 2000;
const MAX_DISAGREEMENTS = 50;

const patternOf = (given: Marks) => POINTS.map((point) => given[point]).join();

const judging = alias(runs, 'judging');

/** The judge's latest verdicts, and how far they agree with the newest label of each of those runs. */
export async function agreementOf(db: Database, viewer: Viewer) {
  const rows = await db
    .select({
      runId: runs.id,
      message: sql<string>`left(${runs.message}, 200)`,
      output: judging.output,
      model: judging.model,
      label: sql<{ marks: Marks; note: string } | null>`(
        select json_build_object('marks', marks, 'note', note) from ${labels}
        where labels.run_id = runs.id order by labels.at desc limit 1)`,
    })
    .from(judgements)
    .innerJoin(runs, eq(runs.id, judgements.runId))
    .innerJoin(judging, eq(judging.id, judgements.judgeRunId))
    .where(and(eq(judging.status, 'completed'), visibleTo(viewer, runs.ownerId)))
    .orderBy(desc(judgements.at))
    .limit(MAX_VERDICTS);
  const judged = rows.map(({ output, ...row }) => ({ ...row, verdict: verdict.parse(output) }));
  const pairs = judged.flatMap(({ label, ...row }) => (label ? { ...row, label } : []));
  const measure = (holds: (given: Marks) => boolean) => ({
    met: judged.filter((row) => holds(row.verdict)).length,
    ...confusionOf(pairs.map((row) => [holds(row.label.marks), holds(row.verdict)])),
  });
  // Two who fail a run on different points do not agree about it.
  const wholly = agreementIn(pairs.map((row) => [patternOf(row.label.marks), patternOf(row.verdict)]));
  const passes = measure(meetsAll);
  return {
    judged: judged.length,
    models: [...new Set(judged.flatMap(({ model }) => model ?? []))],
    overall: { ...passes, neither: wholly.agreed - passes.both, ...wholly },
    points: POINTS.map((point) => ({ point, ...measure((given) => given[point]) })),
    disagreements: pairs
      .filter((row) => patternOf(row.label.marks) !== patternOf(row.verdict))
      .slice(0, MAX_DISAGREEMENTS),
  };
}
