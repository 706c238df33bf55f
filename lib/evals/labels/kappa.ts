/**
 * How often the two sides of each pair gave the same mark, and Cohen's kappa: how much of the way that is from chance
 * to always. Kappa is null where chance would always agree.
 */
export function agreementIn<Mark>(pairs: [person: Mark, judge: Mark][]) {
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
