import type { JSONValue } from '@ai-sdk/provider';
import type { Figure } from '@/db/schema/figures';
import { ANY_SCALE, type Grounded, isGrounded, literalsIn } from './calculation';
import { matchesOf } from './match';
import { spaced } from './sources';
import { type Stated, statedIn } from './stated';
import { isWritten, placeOf, type Value, valuesIn, valuesInMessage, valuesInText } from './values';
import { wordingOf } from './wording';

// What a model put into a tool is no data when it comes out again.

/** Inputs that only choose what to read: section 7 of a filing may well say 7%. */
const SELECTS = /^(?:symbols?|id|form|section|from|to|count|limit|page|offset)$/;
/** A valuation's rates and spans, also those left to their defaults and those along the edges of its table. */
const ASSUMED = /(?:^|\.)(?:growth|discountRate|terminalGrowths?|years|fadeYears|probability)$/;
const FACTS = ['cashFlow', 'netDebt', 'shares'];

/** The quantities and costs of the positions that a model stored, in this session or another. */
function stored(output: unknown): number[] {
  if (!output || typeof output !== 'object') return [];
  const { byModel, quantity, cost } = Object(output);
  const own = byModel ? [quantity, cost].filter((amount) => typeof amount === 'number') : [];
  return [...own.map(Math.abs), ...Object.values(output).flatMap(stored)];
}

/** The numbers in what a model may have written. Code can hand them on under any other name. */
function writtenIn(output: unknown): number[] {
  if (!output || typeof output !== 'object') return [];
  return Object.entries(output).flatMap(([key, inner]) =>
    isWritten(output, key) ? valuesIn(inner).map(({ label }) => Math.abs(label.value)) : writtenIn(inner),
  );
}

/** The numbers of a call that a model chose. */
function chosenIn(input: JSONValue, output: unknown): number[] {
  const given = JSON.stringify(input ?? null, (key, inner) => (SELECTS.test(key) ? undefined : inner));
  return [...literalsIn(given, true).map(({ size }) => size), ...stored(output)];
}

/** Leaves out the numbers that the model chose, however the tool wrote them back. */
function withoutEchoes(values: Value[], sizes: number[]): Value[] {
  const echoes = sizes.flatMap((size) => [size, size / 100, size * 100]);
  const isEcho = (amount: number) => echoes.some((echo) => Math.abs(Math.abs(amount) - echo) <= echo * 1e-12);
  return values.filter(({ label }) => !isEcho(label.value));
}

const isAssumed = ({ label }: Value): boolean => ASSUMED.test(label.field ?? '');

/** The amounts that a valuation was given in the place of the statements' own. */
const factsGiven = (input: JSONValue): number[] =>
  FACTS.map((key) => Object(input)[key]).filter((amount) => typeof amount === 'number' && amount !== 0);

function assumptionsIn(input: JSONValue): string | undefined {
  const numbers = Object.entries(Object(input)).filter(
    ([key, inner]) => typeof inner === 'number' && !SELECTS.test(key),
  );
  return numbers.map(([key, inner]) => `${spaced(key)} ${inner}`).join(', ') || undefined;
}

/** `read` is the result as a model read it, and `about` the fields of the whole output that say whose it is. */
export type Result = {
  runId: string;
  callId: string;
  /** The call of `run_code` that made this one. No model read its result. */
  parentId?: string;
  tool: string;
  input: JSONValue;
  read: string;
  about?: object;
};

/** What was put before a model, oldest first: the user's words, a result, or the figures of an earlier answer. */
export type Seen = { words: string } | Result | { figures: Figure[] };

export type IsData = (tool: string) => boolean;

type Support = Grounded & { source: string; runId?: string; tool?: string };

/** A result is JSON, text, or a line of JSON that heads a text. */
function parsed(read: string): unknown {
  try {
    return JSON.parse(read);
  } catch {
    const heading = /^\{.*\}\n/.exec(read)?.[0];
    return heading ? [parsed(heading.trim()), read.slice(heading.length)] : read;
  }
}

/** Of a file, only what the user brought is data, and the file tools say when it is. */
const isUsersFile = ({ tool, about }: Result) =>
  ['read_file', 'search_files'].includes(tool) && Object(about).author === 'user';

function once(work: () => boolean): () => boolean {
  let answer: boolean | undefined;
  return () => {
    answer ??= work();
    return answer;
  };
}

function dataOf({ tool, input, read, about = {} }: Result, known: () => Support[]): Grounded[] {
  const output = parsed(read);
  const assumes = assumptionsIn(input);
  const values = withoutEchoes(valuesIn(output, placeOf(about)), chosenIn(input, output)).map((value) =>
    assumes ? { ...value, label: { ...value.label, assumes } } : value,
  );
  if (tool !== 'dcf') return values;
  // Rates are a matter of judgement. A cash flow or a share count is a fact, and must have come from somewhere.
  const holds = once(() => factsGiven(input).every((amount) => isGrounded(amount.toExponential(), known(), 'formula')));
  return values
    .filter((value) => !isAssumed(value))
    .map((value) => (value.label.field === 'price' ? value : { ...value, holds }));
}

/** Backwards, since the later of two matches leads, and a result gives its headline first. */
const supportsOf = ({ callId, runId, tool }: Result, values: Grounded[]): Support[] =>
  values.map((value) => ({ ...value, source: callId, runId, tool })).reverse();

const argument = ({ input }: Result, key: string) => String(Object(input)[key] ?? '');

function calculated(result: Result, known: () => Support[]): Support[] {
  const formula = argument(result, 'expression');
  const value = Number(Object(parsed(result.read)).result);
  const holds = once(() => isGrounded(formula, known(), 'formula'));
  const asAmount = Math.abs(value) < 1e6 ? ANY_SCALE : [1];
  return supportsOf(result, [{ label: { value, formula }, asAmount, asShare: [1, 0.01], signed: false, holds }]);
}

/** What a model chose for a call or wrote before it, and all that a valuation assumed. */
function chosenFor({ tool, input, read }: Result): number[] {
  const output = parsed(read);
  const assumed = tool === 'dcf' ? valuesIn(output).filter(isAssumed) : [];
  return [...chosenIn(input, output), ...writtenIn(output), ...assumed.map(({ label }) => Math.abs(label.value))];
}

/** What code handed on from a data tool is that tool's. The rest is a calculation, if only data went into it. */
function computed(result: Result, inner: Result[], known: () => Support[], isData: IsData): Support[] {
  const code = argument(result, 'code');
  const literals = literalsIn(code).map(({ size }) => size);
  const values = withoutEchoes(valuesIn(parsed(result.read)), [...literals, ...inner.flatMap(chosenFor)]);
  const returned = new Set(values.map(({ label }) => label.value));
  const data = inner.filter((call) => isData(call.tool) || isUsersFile(call));
  const handedOn = data
    .flatMap((call) => supportsOf(call, dataOf(call, known)))
    .filter(({ label }) => returned.has(label.value));
  const readsOnlyData = inner.every((call) => data.includes(call) || call.tool === 'calculate');
  const holds = once(() => readsOnlyData && isGrounded(code, known(), 'code', data.length > 0));
  const fromData = new Set(handedOn.map(({ label }) => label.value));
  const rest = values.filter(({ label }) => !fromData.has(label.value));
  const loosened = rest.map((value) => ({ ...value, asShare: [...value.asShare, 0.01], holds }));
  return [...supportsOf(result, loosened), ...handedOn];
}

/** A figure that stays in the conversation keeps its source, long after the result has gone out of reach. */
function restated({ text, source, from }: Figure): Support[] {
  if (!source || !from) return [];
  const { runId, tool, ...label } = from;
  const [stated] = valuesInText(text);
  const size = Math.abs(stated?.label.value ?? 0);
  if (!stated || !size || !label.value) return [];
  const toValue = (readings: number[]) => readings.slice(0, 1).map((one) => (one * size) / Math.abs(label.value));
  const readings = { asAmount: toValue(stated.asAmount), asShare: toValue(stated.asShare) };
  return [{ label, ...readings, signed: label.value < 0 && !label.formula, source, runId, tool }];
}

function supportIn(seen: Seen[], isData: IsData): Support[] {
  const all: Support[] = [];
  const carried = seen.flatMap((item) => ('figures' in item ? item.figures.flatMap(restated) : []));
  const results = seen.filter((item) => 'callId' in item);
  const inReach = new Set(results.map(({ callId }) => callId));
  const add = (found: Support[]) => {
    for (const support of found) all.push(support);
  };
  add(carried.filter(({ source }) => !inReach.has(source)));
  for (const item of seen) {
    const { length } = all;
    const known = () => all.slice(0, length);
    if ('words' in item) add(valuesInMessage(item.words).map((value) => ({ ...value, source: 'user' })));
    if (!('callId' in item) || item.parentId) continue;
    if (item.tool === 'calculate') add(calculated(item, known));
    else if (item.tool === 'run_code') {
      const inner = results.filter(({ parentId }) => parentId === item.callId);
      add(computed(item, inner, known, isData));
    } else if (isData(item.tool) || isUsersFile(item)) add(supportsOf(item, dataOf(item, known)));
  }
  return all;
}

/** Gives the function that finds what supports a figure of the answer. */
export function checkerOf(answer: string, seen: Seen[], isData: IsData): (figure: Stated) => Figure {
  const support = supportIn(seen, isData);
  return (figure) => {
    const { text, start } = figure;
    const found = matchesOf(figure, wordingOf(answer, figure), support).find(({ holds }) => holds?.() ?? true);
    if (!found) return { text, start, source: null };
    return { text, start, source: found.source, from: { runId: found.runId, tool: found.tool, ...found.label } };
  };
}

/** Each figure of an answer, with what supports it. */
export const checkFigures = (answer: string, seen: Seen[], isData: IsData): Figure[] =>
  statedIn(answer).map(checkerOf(answer, seen, isData));
