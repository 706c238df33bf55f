/** The confusion matrix of `[person, judge]` marks, with Cohen's kappa. That is null where chance would always agree. */
export function confusionOf(pairs: [boolean, boolean][]) {
  const count = (person: boolean, judge: boolean) => pairs.filter(([a, b]) => a === person && b === judge).length;
  const [both, onlyPerson, onlyJudge, neither] = [
    count(true, true),
    count(true, false),
    count(false, true),
    count(false, false),
  ];
  const spread = (both + onlyPerson) * (onlyPerson + neither) + (both + onlyJudge) * (onlyJudge + neither);
  const kappa = spread ? (2 * (both * neither - onlyPerson * onlyJudge)) / spread : null;
  return { count: pairs.length, both, onlyPerson, onlyJudge, neither, kappa };
}

export type Confusion = ReturnType<typeof confusionOf>;
