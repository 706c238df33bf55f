// Picks the numbers out of a result and writes them as an answer would. It shares no code with the check.

const FRACTION =
  /change|Year$|growth|return|margin|yield|volatil|drawdown|depth|surprise|AtRisk|shortfall|below|share$|probability|dominance|move|payout|held/i;

const SCALES = [
  [1e12, ' trillion', 'T'],
  [1e9, ' billion', 'bn'],
  [1e6, ' million', 'M'],
] as const;

type Figure = { name: string; percent?: number; amount?: number; dollars?: boolean };

type Spelling = [dividedBy: number, places: number, before: string, after: string];

const words = (key: string) => key.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

function inJson(node: unknown, key: string, unit: string): Figure[] {
  if (Array.isArray(node)) return node.flatMap((item) => inJson(item, key, unit));
  if (node && typeof node === 'object') {
    const own = node as { unit?: string; currency?: string };
    return Object.entries(node).flatMap(([name, item]) =>
      inJson(item, /^[a-z]/.test(name) ? name : key, own.unit ?? own.currency ?? unit),
    );
  }
  if (
    typeof node !== 'number' ||
    !node ||
    (Number.isInteger(node) && Math.abs(node) < 1e4 && !/price|strike/.test(key))
  )
    return [];
  if (FRACTION.test(key) && Math.abs(node) < 20 && !/percent/i.test(unit))
    return [{ name: words(key), percent: node * 100 }];
  return [
    /percent/i.test(unit) && /value/.test(key)
      ? { name: words(key), percent: node }
      : { name: words(key), amount: node, dollars: unit === 'USD' && !/shares|volume/i.test(key) },
  ];
}

/** In a filing: percentages, amounts in words, and the cells of tables, which are in millions. */
function inText(text: string): Figure[] {
  return text.split(/\n|(?<=[a-z])\. /).flatMap((line) => {
    const name = line
      .replace(/[^A-Za-z ,’&-].*/s, '')
      .trim()
      .split(' ')
      .slice(0, 8)
      .join(' ');
    const all = (pattern: RegExp) =>
      [...line.matchAll(pattern)].map(([, digits = '', scale]) => [Number(digits.replaceAll(',', '')), scale] as const);
    return [
      ...all(/(\d+(?:\.\d+)?) ?%/g).map(([percent]) => ({ name, percent })),
      ...all(/\$([\d.]+) ([mb])illion/g).map(([size, scale]) => ({
        name,
        dollars: true,
        amount: size * (scale === 'b' ? 1e9 : 1e6),
      })),
      ...all(/\| [$( ]*(\d{1,3},\d{3})\b(?!,)/g).map(([size]) => ({ name, dollars: true, amount: size * 1e6 })),
    ].filter(({ percent, amount }: Figure) => percent || amount);
  });
}

export const trueFigures = ({ tool, read }: { tool: string; read: string }) =>
  tool === 'filings' ? inText(read) : inJson(JSON.parse(read), '', '');

const fixed = (size: number, places: number) =>
  size.toLocaleString('en', { minimumFractionDigits: places, maximumFractionDigits: places });

/** The ways to write a figure. */
export function spellingsOf({ percent, amount, dollars }: Figure): Spelling[] {
  const size = Math.abs(percent ?? amount ?? 0);
  const twoDigits = (scaled: number, places: number[]) => places.filter((count) => scaled * 10 ** count >= 10);
  const inScale = (scale: number, places: number[], before: string, after: string) =>
    twoDigits(size / scale, places).map((count): Spelling => [scale, count, before, after]);
  if (percent) return [...inScale(1, [0, 1, 2], '', '%'), ...inScale(1, [1], '', ' percent')];
  if (size < 1e6) return [...inScale(1, size < 100 ? [1, 2] : [0, 2], '', ''), ...inScale(1e4, [2], '', '万')];
  const sign = dollars ? '$' : '';
  const [scale, word, letter] = SCALES.find(([least]) => size >= least) ?? SCALES[2];
  return [
    ...inScale(scale, [1, 2], sign, word),
    ...inScale(scale, [0, 1], sign, letter),
    ...inScale(1e8, [1], '', dollars ? '亿美元' : '亿'),
  ];
}

/** The figure, made `factor` times as large, and the number that the text then states. */
export function written({ percent, amount = 0 }: Figure, [scale, places, before, after]: Spelling, factor = 1) {
  const value = percent ?? amount;
  const digits = fixed(Math.abs(value * factor) / scale, places);
  const error = Math.abs((Number(digits.replaceAll(',', '')) * scale) / Math.abs(value) - 1);
  return { text: `${value < 0 ? '-' : ''}${before}${digits}${after}`, error };
}
