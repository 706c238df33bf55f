/** What a source says of one of its numbers. */
export type Label = {
  value: number;
  /** The company, the series or the page. */
  subject?: string;
  /** The path to it in the result. */
  field?: string;
  period?: string;
  unit?: string;
  /** The words around it, where it stood in a text. */
  quote?: string;
  formula?: string;
  /** The numbers that the model gave the tool, such as a valuation's growth rate. */
  assumes?: string;
};

/** A number in an answer. */
export type Figure = {
  text: string;
  /** Where it begins in the answer, in UTF-16 code units. */
  start: number;
  /** The id of the call that supports it, `"user"`, or null for none. */
  source: string | null;
  /** `runId` is the run that made the call: this one, a child or an earlier turn. */
  from?: Label & { runId?: string; tool?: string };
};
