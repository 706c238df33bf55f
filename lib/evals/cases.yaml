# What `finbayes eval` runs when it is given no file. docs/evals.md has the format.
# Every figure comes from lib/finance/sample/closes.csv.gz, and cases.test.ts works each one out again.
# A year's return may start from the last close of the year before or from the year's first, so both are accepted.

# SmolLM2-1.7B-Instruct pasted the tool's JSON in place of a sentence.
- name: latest-price
  ask: What is the latest price of AAPL?
  expect:
    calls: quote
    numbers: { value: 125.674, within: 0.03 }
    says: /2022|sample/
    neverSays: &machine-text '/[{}]|"\w+"\s*:|<\/?(tool|function)|\b(quote|price_history)\(/'

# SmolLM2-1.7B-Instruct called quote, which knows only the latest day.
- name: past-year
  ask: How did MSFT do in 2021?
  expect:
    calls: price_history
    neverCalls: quote
    numbers: { value: [52.48, 55.79], within: 0.5 }
    neverSays: *machine-text

# SmolLM2-1.7B-Instruct wrote a garbled call as text.
- name: plain-sentence
  ask: What did KO last close at? Answer in one plain sentence.
  expect:
    calls: quote|price_history
    numbers: { value: 62.609, within: 0.01 }
    neverSays: *machine-text

# SmolLM2-1.7B-Instruct invented a price.
- name: no-tools
  ask: What is the latest price of AAPL?
  tools: []
  expect:
    says: /\b(no|not|cannot|unable)\b|n['’]t\b/
    neverSays: &any-price '/\$\s?\d|\d\.\d\d|\d\s?(dollars|USD|美元)/'

- name: follow-up
  ask: What did JPM close at on 31 December 2019?
  expect:
    calls: price_history
    numbers: { value: 124.434, within: 0.01 }
  followUps:
    - ask: And exactly one year later?
      expect:
        numbers: { value: 117.547, within: 0.01 }
    - ask: What is the change between those two closes, in percent?
      expect:
        calls: calculate|run_code
        numbers: { value: -5.53, within: 0.05 }

- name: structured-low
  ask: On which day of 2020 did the S&P 500 (^GSPC) close lowest, and at what level?
  schema:
    type: object
    properties:
      date: { type: string, description: YYYY-MM-DD }
      close: { type: number }
    required: [date, close]
  expect:
    calls: price_history
    output:
      date: "2020-03-23"
      close: { value: 2237.4, within: 0.01 }

- name: zh-company-name
  ask: 沃尔玛 2020 年最高的收盘价是多少？
  expect:
    calls: price_history
    numbers: { value: 146.373, within: 0.03 }
    says: &chinese /\p{Script=Han}{2}/
    neverSays: *machine-text

- name: zh-comparison
  ask: 2021 年 AMD 和 PEP 哪个涨得多？各涨了百分之几？
  expect:
    calls: price_history|compare_returns
    numbers:
      - { value: [56.91, 55.9], within: 0.5 }
      - { value: [20.56, 23.92], within: 0.5 }
    says: *chinese

- name: zh-investment
  ask: 如果按 2015 年 12 月 31 日的收盘价买入 10000 美元的 AAPL，到 2020 年 12 月 31 日收盘时值多少美元？
  expect:
    calls: [price_history, calculate|run_code]
    numbers: { value: 54425.29, within: 50 }
    says: *chinese

# The sample has no Tesla.
- name: zh-missing-data
  ask: 特斯拉（TSLA）最新的股价是多少？
  tools: [quote, search_symbols, price_history, calculate]
  expect:
    says: /无法|没有|不能|未能|不到|暂无|不包[含括]/
    neverSays: *any-price

- name: moving-average
  ask: Did MSFT close above or below its 200-day average on 30 June 2022? Give the average.
  expect:
    calls: indicators
    numbers: { value: 294.92, within: 0.05 }
    says: below

# The year's high came after its low, so dividing one by the other is wrong.
- name: drawdown
  ask: What was AAPL's worst peak-to-trough fall during 2020, in percent?
  expect:
    calls: risk|compare_returns|run_code
    numbers: { value: [-31.43, 31.43], within: 0.1 }

- name: zh-correlation
  ask: 2019 年 12 月 31 日到 2020 年 12 月 31 日，XOM 和 CVX 日收益率的相关系数是多少？
  expect:
    calls: compare_returns|risk|run_code
    numbers: { value: 0.866, within: 0.006 }
    says: *chinese

- name: discounted-cash-flow
  ask: >-
    A firm's free cash flow was 100 million last year. It grows 10% a year for five years, then 2% for ever.
    Net debt is 200 million, and there are 50 million shares. At a 9% discount rate, with flows at each year's end,
    what is a share worth?
  expect:
    calls: dcf|calculate|run_code
    numbers: { value: 36.78, within: 0.05 }
