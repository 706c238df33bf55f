// Picks the numbers out of a result and writes them as an answer would. It shares no code with the check.

const FRACTION =
  /change|Year$|growth|return|margin|yield|volatil|drawdown|depth|surprise|AtRisk|shortfall|below|share$|probability|dominance|move|payout|held/i;

const words = (key) => key.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

function inJson(node, key, unit) {
  if (Array.isArray(node)) return node.flatMap((item) => inJson(item, key, unit));
  if (node && typeof node === 'object') {
    return Object.entries(node).flatMap(([name, item]) =>
      inJson(item, /^[a-z]/.test(name) ? name : key, node.unit ?? node.currency ?? unit),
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
function inText(text) {
  return text.split(/\n|(?<=[a-z])\. /).flatMap((line) => {
    const name = /^[A-Za-z ,’&-]*/.exec(line)[0].trim().split(' ').slice(0, 8).join(' ');
    const all = (pattern) =>
      [...line.matchAll(pattern)].map(([, digits, scale]) => [Number(digits.replaceAll(',', '')), scale]);
    return [
      ...all(/(\d+(?:\.\d+)?) ?%/g).map(([percent]) => ({ name, percent })),
      ...all(/\$([\d.]+) ([mb])illion/g).map(([size, scale]) => ({
        name,
        dollars: true,
        amount: size * (scale === 'b' ? 1e9 : 1e6),
      })),
      ...all(/\| [$( ]*(\d{1,3},\d{3})\b(?!,)/g).map(([size]) => ({ name, dollars: true, amount: size * 1e6 })),
    ].filter(({ percent, amount }) => percent || amount);
  });
}

export const trueFigures = ({ tool, read }) => (tool === 'filings' ? inText(read) : inJson(JSON.parse(read), '', ''));

const fixed = (size, places) =>
  size.toLocaleString('en', { minimumFractionDigits: places, maximumFractionDigits: places });

/** The ways to write a figure: [what it is divided by, decimal places, what stands before, what stands after]. */
export function spellingsOf({ percent, amount, dollars }) {
  const size = Math.abs(percent ?? amount);
  const twoDigits = (scaled, places) => places.filter((count) => scaled * 10 ** count >= 10);
  const inScale = (scale, places, before, after) =>
    twoDigits(size / scale, places).map((count) => [scale, count, before, after]);
  if (percent) return [...inScale(1, [0, 1, 2], '', '%'), ...inScale(1, [1], '', ' percent')];
  if (size < 1e6) return [...inScale(1, size < 100 ? [1, 2] : [0, 2], '', ''), ...inScale(1e4, [2], '', '万')];
  const sign = dollars ? '$' : '';
  const [scale, word, letter] = [
    [1e12, ' trillion', 'T'],
    [1e9, ' billion', 'bn'],
    [1e6, ' million', 'M'],
  ].find(([least]) => size >= least);
  return [
    ...inScale(scale, [1, 2], sign, word),
    ...inScale(scale, [0, 1], sign, letter),
    ...inScale(1e8, [1], '', dollars ? '亿美元' : '亿'),
  ];
}

/** The figure, made `factor` times as large, and the number that the text then states. */
export function written({ percent, amount }, [scale, places, before, after], factor = 1) {
  const value = percent ?? amount;
  const digits = fixed(Math.abs(value * factor) / scale, places);
  const error = Math.abs((Number(digits.replaceAll(',', '')) * scale) / Math.abs(value) - 1);
  return { text: `${value < 0 ? '-' : ''}${before}${digits}${after}`, error };
}
