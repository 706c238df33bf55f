import { isMissing, readNumber } from '@/lib/finance/imports/numbers';
import { excerpt, refusal } from '@/lib/finance/imports/refusal';

const OUTCOMES = [
  [/^(1([.,]0+)?|yes|y|true|wahr|vrai|是|发生|已发生)$/i, 1],
  [/^(0([.,]0+)?|no|n|false|falsch|faux|否|未发生)$/i, 0],
  [/^(void|作废)$/i, 'void'],
] as const;

/** No probability has a thousands mark, so a comma and a point mean the same. `inPercent` is what the header says. */
export function readProbability(text: string, inPercent: boolean, line: number): number {
  const number = readNumber(text.replace('%', '').replace(',', '.'), 'point');
  const value =
    number !== undefined && (inPercent || text.includes('%')) ? Number((number / 100).toPrecision(15)) : number;
  if (value !== undefined && value >= 0 && value <= 1) return value;
  const hint = 'Write it from 0 to 1, such as 0.7, or as 70%, or put "(%)" in the header.';
  throw refusal(`"${excerpt(text)}" is not a probability. ${hint}`, line);
}

export function readOutcome(text: string, line: number): 0 | 1 | 'void' | 'open' {
  const outcome = isMissing(text) ? 'open' : OUTCOMES.find(([shape]) => shape.test(text))?.[1];
  if (outcome !== undefined) return outcome;
  throw refusal(`"${excerpt(text)}" is not an outcome. Write 1, 0 or void, or nothing while it is open.`, line);
}
