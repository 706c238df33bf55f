// What the words around a figure say of it.
import { type Stated, scaleOf } from './stated';

const REACH = 300;

/** What a number may measure. Each pattern reads a field's name as well as English and Chinese prose. */
const TOPICS = Object.entries({
  revenue: /revenue|(?<!to )sales|top line|营收|(?<!净)收入|销售额/,
  earnings:
    /\bnet (?:income|profit|loss|margin)|(?<!gross |operating )\bprofits?\b|\bearn|bottom line|净利|净亏|净收入/,
  gross: /gross|毛利/,
  operating: /operating (?:income|profit|margin|loss)|ebit|营业利润|经营利润/,
  perShare: /\beps\b|per share|a share|每股/,
  operatingCash: /(?<!free )cash flow|cash (?:from|generated)|(?<!自由)现金流/,
  freeCash: /(?<!operating )cash flow|free cash|\bfcf\b|(?<!经营性?|活动)现金流/,
  investments: /investments|securities|短期投资/,
  shareCount: /(?:diluted|outstanding|basic) shares|share count|shares outstanding|股本|股数/,
  cash: /\bcash\b(?! flow| from| generated)|现金(?!流)/,
  capex: /capex|capital (?:expend|spend)|(?:acquisition|purchases?) (?:of|related to) property|资本开支|资本支出/,
  research: /research|r&d|研发/,
  assets: /assets|\broa\b|(?<!净)资产/,
  liabilities: /liabilit|负债/,
  equity: /equity|book value|\broe\b|权益|净资产/,
  debt: /debt|borrow|\bowes?\b|leverage|债务|负债|借款/,
  dividends: /dividend|payout|股息|分红/,
  buybacks: /buyback|repurchas|bought back|回购/,
  volume: /volume|成交量/,
  marketCap: /market (?:cap|value)|市值/,
  multiple: /\bp\/?e\b|times (?:\w+ )?earnings|multiple|市盈率/,
  volatility: /volatil|波动/,
  drawdown: /drawdown|peak|\bfalls?\b|回撤/,
  beta: /\bbeta\b|贝塔/,
  correlation: /correlat|相关/,
  tail: /at risk|\bc?var\b|shortfall|在险|风险价值/,
  sortino: /sortino|索提诺/,
  sharpe: /sharpe|夏普/,
  rsi: /\brsi|relative strength/,
  macd: /macd/,
  average: /\b[se]ma ?\d*\b|moving average|day average|均线/,
});

export function topicsIn(text: string): string[] {
  const lower = text.toLowerCase();
  return TOPICS.flatMap(([topic, pattern]) => (pattern.test(lower) ? topic : []));
}

const SCALE_NOTE =
  /(?:\b[Ii]n |[($€£¥] ?|(?:USD|EUR|GBP|CNY|RMB|HKD|JPY),? ?)((?:[TtBbMm]r?illion|[Tt]housand)(?=s?\b)|(?:bn|mn|B|M|m|K)(?= *[)|]))|[(（：:](?:人民币)?(万亿|百万|亿|万|千)[美港]?[元股)）]|(%)(?<![\d ]%)(?= *[)）|])|(?<=[a-z] )(%)(?= *\|)/g;

/** The scales that a heading or a caption declares: "in millions", "($bn)", "单位：亿元". */
export const declaredScales = (text: string): number[] => [
  ...new Set([...text.matchAll(SCALE_NOTE)].flatMap((match) => scaleOf(match.slice(1).find(Boolean)) ?? [])),
];

export type Wording = {
  /** The words nearest to the figure. In a table, its row's label and its column's heading. */
  near: string;
  /** Its sentence. */
  wide: string;
  scales: number[];
};

const SENTENCE_END = /[.!?;](?=\s)|[。！？；\n]/;
const CLAUSE_END = /[.!?;,](?=\s)|[。！？；，\n]|\b(?:and|while|but|against|versus|vs|from)\b|\d[.,]\d/;

function inTable(text: string, lineStart: number, start: number): Wording | undefined {
  const cells = text.slice(lineStart, start).split('|');
  if (cells.length < 2) return undefined;
  const above = text.slice(Math.max(0, lineStart - 20 * REACH), lineStart).split('\n');
  const rule = above.findLastIndex((line) => /^[ |:]*-[ |:-]*$/.test(line));
  const heading = above[rule - 1]?.split('|') ?? [];
  const corner = heading.find((cell) => cell.trim());
  const near = [cells.find((cell) => cell.trim()), heading[cells.length - 1], cells.at(-1)].join(' |');
  const caption = above.slice(Math.max(0, rule - 3), Math.max(0, rule - 1)).join(' ');
  const wide = `${caption} ${corner} |${near}`;
  return { near, wide, scales: declaredScales(wide) };
}

export function wordingOf(text: string, { start, text: own }: Stated): Wording {
  const from = Math.max(0, start - REACH);
  const before = text.slice(from, start);
  const following = text.slice(start + own.length, start + own.length + REACH);
  const around = (end: RegExp) => `${before.split(end).at(-1)} ${following.split(end)[0]}`;
  const wide = around(SENTENCE_END);
  const cell = inTable(text, from + before.lastIndexOf('\n') + 1, start);
  return cell ?? { near: around(CLAUSE_END), wide, scales: declaredScales(wide) };
}
