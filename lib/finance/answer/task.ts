/**
 * The seven kinds of task, each named as its skill is. `asks` tells it from a question, and the first that fits wins.
 * `leads` are the tools whose widgets belong under its answer, the best first.
 */
const TASKS = {
  'look-back': {
    asks: /look(?:ing)? back|post-?mortem|in hindsight|what went wrong|was i (?:right|wrong)|复盘|回顾/i,
    leads: ['price_history', 'compare_returns', 'earnings', 'fundamentals'],
  },
  'prepare-decision': {
    asks: /should i|worth (?:buying|selling|holding)|buy or sell|要不要|该不该|值得买|能不能买|是否应该/i,
    leads: ['dcf', 'risk', 'price_history'],
  },
  compare: {
    asks: /\bcompar|\bversus\b|\bvs\b|which is (?:better|cheaper)|对比|比较|相比|哪个更/i,
    leads: ['compare_returns', 'multiples', 'fundamentals', 'price_history'],
  },
  'assess-risk': {
    asks: /\brisk|drawdown|how bad|worst case|downside|风险|回撤/i,
    leads: ['risk', 'options', 'price_history'],
  },
  forecast: {
    asks: /forecast|predict|probabilit|\bodds\b|\bchances?\b|how likely|^will\b|预测|概率|会不会/i,
    leads: ['record_forecast', 'update_belief', 'base_rate', 'prediction_markets', 'options', 'price_history'],
  },
  analyze: {
    asks: /analy[sz]|deep.dive|(?:over|under)valued|分析|估值/i,
    leads: ['fundamentals', 'dcf', 'multiples', 'indicators', 'price_history'],
  },
  explain: {
    asks: /\bwhy\b|\bexplain|what (?:drove|caused)|为什么|为何|解释|原因/i,
    leads: ['price_history', 'news', 'economic_series', 'earnings', 'fundamentals'],
  },
};

export type TaskKind = keyof typeof TASKS;

type Made = { id: string; name: string; input: unknown; status: string };

const KINDS = Object.keys(TASKS) as TaskKind[];
const MAX_LEADING = 2;

/** The task whose skill the model read last, or else the one that the question's words ask for. */
export function taskOf(question: string, calls: Made[]): TaskKind | null {
  const loaded = calls.filter(({ name, status }) => name === 'load_skill' && status === 'ok');
  const skills = loaded.map(({ input }) => KINDS.find((kind) => kind === Object(input).name));
  return skills.findLast(Boolean) ?? KINDS.find((kind) => TASKS[kind].asks.test(question)) ?? null;
}

/** The calls whose widgets stand under the answer. */
export function leadingCalls<Call extends Made>(task: TaskKind | null, calls: Call[]): Call[] {
  const leads = task ? TASKS[task].leads : [];
  const fitting = leads.flatMap((tool) => calls.filter(({ name, status }) => name === tool && status === 'ok'));
  return fitting.slice(0, MAX_LEADING);
}
