import type { Near } from './case';

const SCALES: Record<string, number> = {
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
  万: 1e4,
  亿: 1e8,
  万亿: 1e12,
};

const DATE = /\d{4}-\d\d-\d\d|(?<!\d)\d+ ?[年月日]/g;

// After a digit, a letter or a percent sign, a hyphen joins two things and is no minus.
const NUMBER =
  /((?<![\w%])[-−–][$¥€£]?)?(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(\.\d+)? ?(thousand|million|billion|trillion|万亿|万|亿)?/gi;

const FALLS =
  /\b(?:f[ae]ll(?:en|s|ing)?|drop(?:s|ped)?|declin\w+|decreas\w+|down|los[st]\w*|lose|drawdown|negative|minus|slid|sank|shed|plunged|lower|below|trailed|lagged|underperformed)\b|跌|下降|下滑|亏|损失|回撤|减少|缩水|跑输|落后|低于|负/gi;
const RISES =
  /\b(?:r[io]se[ns]?|up|gain\w*|increas\w+|grew|climbed|higher|above|positive)\b|\+|涨|上升|增[长加]|盈利|跑赢|高于/gi;

/** What may stand between "fell" and its amount. After "fell to" comes a level, which is not negative. */
const AMOUNT_FOLLOWS = /^(?:[\s*$了约幅为达]|by|of|about|around|roughly|nearly|approximately|大约)*$/i;
const NAMED_AFTER = /^[\s%*的]*(?:fall|drop|decline|decrease|loss|drawdown|lower|跌幅|亏损|回撤)/i;
const SENTENCE_END = /[.!?;](?=\s)|[\n。；！？]/;
const CONTEXT_LENGTH = 200;

/** `falls` is whether the words make it negative: `surely`, or `perhaps` where a fall is only spoken of before it. */
type Stated = { value: number; falls?: 'surely' | 'perhaps' };

function fallIn(before: string, after: string): Stated['falls'] {
  if (NAMED_AFTER.test(after)) return 'surely';
  const sentence = before.split(SENTENCE_END).at(-1)?.replaceAll('涨跌', '') ?? '';
  const [fall, rise] = [FALLS, RISES].map((words) => [...sentence.matchAll(words)].at(-1));
  if (!fall || (rise && rise.index > fall.index)) return undefined;
  const isLevel = /below|低于/i.test(fall[0]);
  return !isLevel && AMOUNT_FOLLOWS.test(sentence.slice(fall.index + fall[0].length)) ? 'surely' : 'perhaps';
}

function statedIn(text: string): Stated[] {
  // Only digits are narrowed, since a Chinese comma between two numbers would become a thousands separator.
  const plain = text.replace(/[０-９．－]/g, (wide) => wide.normalize('NFKC')).replace(DATE, ' ');
  return [...plain.matchAll(NUMBER)].map(
    ({ 0: all, 1: minus, 2: whole = '', 3: fraction = '', 4: scale = '', index }) => {
      const size = Number(whole.replaceAll(',', '') + fraction) * (SCALES[scale.toLowerCase()] ?? 1);
      if (minus) return { value: -size };
      const end = index + all.length;
      const before = plain.slice(Math.max(0, index - CONTEXT_LENGTH), index);
      return { value: size, falls: fallIn(before, plain.slice(end, end + CONTEXT_LENGTH)) };
    },
  );
}

/** The numbers that a text states, in English or Chinese. A percentage is read as it is written: 52.5% is 52.5. */
export const numbersIn = (text: string): number[] => statedIn(text).map(({ value }) => value);

const signed = ({ value, falls }: Stated) => (falls === 'surely' ? -value : value);

/** The same, with "fell 5%" as -5. */
export const signedNumbersIn = (text: string): number[] => statedIn(text).map(signed);

/** A number at the very edge of the tolerance is inside it, though its binary form may fall just outside. */
export const isNear = (found: number, { value, within }: Near): boolean =>
  value.some((wanted) => Math.abs(found - wanted) <= within + Math.abs(wanted) * 1e-12);

/** The sign must be right, whether it is a minus or is put in words. */
export const statesNumber = (text: string, wanted: Near): boolean =>
  statedIn(text).some((found) => isNear(signed(found), wanted) || (found.falls && isNear(-found.value, wanted)));
