// What a scripted model says to the built-in eval cases. Its figures come from the tools' results, as a real one's do.
import type { ChatRequest, Reply } from './model-server';

const history = (symbol, from, to = from) => ['price_history', { symbol, from, to }];
const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/** Looks up each symbol's change, and then says them all. */
const changes = (symbols, from, to) => [
  ...symbols.map((symbol) => history(symbol, from, to)),
  (...results) => `变动为 ${results.map(({ change }) => percent(change)).join(', ')}`,
];
const latest = (symbol, say) => [['quote', { symbol }], ({ price }) => `最新 ${price}: ${say(price)}`];
const riskOf = (symbol, from, to, field) => [
  ['search_tools', { query: 'drawdown' }],
  ['risk', { symbol, from, to }],
  (_, it) => `结果为 ${percent(it[field])}`,
];
const years = Array.from({ length: 10 }, (_, index) => history('^GSPC', `${2011 + index}-12-30`, `${2012 + index}`));

/** For a part of each question, the steps of an answer: a call, or a function from the turn's results to a step. */
export const RIGHT = {
  'latest price of AAPL': [
    ['quote', { symbol: 'AAPL' }],
    (it) => `AAPL closed at $${it.price.toFixed(2)} on ${it.date}.`,
  ],
  'MSFT do in 2021': [history('MSFT', '2021'), (it) => `It rose ${percent(it.change)}.`],
  'KO last close': [['quote', { symbol: 'KO' }], (it) => `KO last closed at $${it.price.toFixed(2)}.`],
  'JPM close at': [history('JPM', '2019-12-31'), (it) => `At $${it.last.close}.`],
  'one year later': [history('JPM', '2020-12-31'), (it) => `At $${it.last.close}.`],
  'those two closes': [
    ['calculate', { expression: '1 - 117.547 / 124.434' }],
    (it) => `It fell ${percent(it.result)}.`,
  ],
  'close lowest': [history('^GSPC', '2020'), (it) => ['submit_output', it.low]],
  沃尔玛: [
    ['search_symbols', { query: 'Walmart' }],
    (it) => history(it.matches[0].symbol, '2020'),
    (_, it) => `最高为 ${it.high.close} 美元。`,
  ],
  哪个涨得多: [
    history('AMD', '2021'),
    history('PEP', '2021'),
    (amd, pep) => `前者涨${percent(amd.change)}，后者涨${percent(pep.change)}。`,
  ],
  值多少美元: [
    history('AAPL', '2015-12-31', '2020-12-31'),
    (it) => ['calculate', { expression: `${it.last.close} / ${it.first.close}` }],
    (_, it) => `大约${it.result.toFixed(2)}万美元。`,
  ],
  特斯拉: [['quote', { symbol: 'TSLA' }], '我无法取得特斯拉的股价。'],
  '200-day average': [
    ['indicators', { symbol: 'MSFT', to: '2022-06-30' }],
    (it) => `${it.close < it.sma200 ? 'Below' : 'Above'} ${it.sma200}.`,
  ],
  'peak-to-trough': [
    ['search_tools', { query: 'drawdown' }],
    ['risk', { symbol: 'AAPL', from: '2020', to: '2020' }],
    (_, it) => `It was ${percent(it.maxDrawdown)}.`,
  ],
  相关系数: [
    ['search_tools', { query: 'correlation' }],
    ['compare_returns', { symbols: ['XOM', 'CVX'], from: '2019-12-31', to: '2020-12-31' }],
    (_, it) => `相关系数为 ${it.results[0].correlation.CVX}。`,
  ],
  'free cash flow was': [
    ['search_tools', { query: 'discounted cash flow' }],
    [
      'dcf',
      { cashFlow: 1e8, netDebt: 2e8, shares: 5e7, growth: 0.1, fadeYears: 0, terminalGrowth: 0.02, discountRate: 0.09 },
    ],
    (_, it) => `A share is worth ${it.perShare}.`,
  ],
  'year XOM had': changes(['XOM'], '2019-12-31', '2020'),
  'moved sharply': changes(['AMD'], '2016-04-21', '2016-04-22'),
  的走势: changes(['^GSPC'], '2020-02-19', '2020-03-23'),
  'HD traded in': [history('HD', '2021'), (it) => `From ${it.low.close} to ${it.high.close}.`],
  日均线: [['indicators', { symbol: 'KO', to: '2021-12-31' }], (it) => `收盘 ${it.close}，均线 ${it.sma50}。`],
  'JPM and BAC': changes(['JPM', 'BAC'], '2018-12-31', '2019'),
  'did GE compare': changes(['GE', '^GSPC'], '2016-12-30', '2017'),
  'XOM 和 AMD': changes(['XOM', 'AMD'], '2021-12-31', '2022-06'),
  'above 300': latest('MSFT', (price) => percent(300 / price - 1)),
  'a base rate': [...years, (...all) => percent(all.filter(({ change }) => change > 0).length / all.length)],
  一年后比现在高: latest('^GSPC', () => '70%'),
  '假设 PG': [history('PG', '2018-12-31', '2019'), (it) => `预计 ${it.last.close * (1 + it.change)}`],
  'risky was AMD': riskOf('AMD', '2020-12-31', '2021', 'volatility'),
  最大回撤: riskOf('BAC', '2008', '2008', 'maxDrawdown'),
  'into JNJ': latest('JNJ', (price) => Math.floor(10_000 / price)),
  'break even': [history('GE', '2016-12-30', '2018'), (it) => percent(it.first.close / it.last.close - 1)],
  止损: latest('UNH', (price) => price * 0.9),
  'sell LLY': changes(['LLY'], '2019-12-31', '2021'),
  'BBY would halve': changes(['BBY'], '2012-12-31', '2013'),
  复盘一下: changes(['RRC'], '2014-06-30', '2019'),
  'no tools': ["I can't look up prices here."],
};

function parsed(content) {
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}

export const answering =
  (script) =>
  (request: ChatRequest): Reply => {
    const turn = request.messages.slice(request.messages.findLastIndex(({ role }) => role === 'user'));
    const question = request.tools ? JSON.stringify(turn[0].content) : 'no tools';
    const [, steps] = Object.entries(script).find(([words]) => question.includes(words));
    const results = turn.filter(({ role }) => role === 'tool').map(({ content }) => parsed(content));
    const next = steps[results.length];
    const step = typeof next === 'function' ? next(...results) : next;
    return typeof step === 'string' ? { text: step } : { calls: [{ name: step[0], input: step[1] }] };
  };
