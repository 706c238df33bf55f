export type Description = { name?: string; unit?: string; frequency?: string };

export const TREASURIES = {
  '1m': 'DGS1MO',
  '3m': 'DGS3MO',
  '6m': 'DGS6MO',
  '1y': 'DGS1',
  '2y': 'DGS2',
  '3y': 'DGS3',
  '5y': 'DGS5',
  '7y': 'DGS7',
  '10y': 'DGS10',
  '20y': 'DGS20',
  '30y': 'DGS30',
};

type Row = [id: string, name: string, unit: string, frequency: string];

/** Prices that a market set: known on their own day, and not revised. */
const QUOTED: Row[] = [
  ...Object.entries(TREASURIES).map(([term, id]): Row => [id, `US Treasury yield, ${term}`, 'Percent', 'Daily']),
  ['T10Y2Y', 'US Treasury yield, 10y less 2y', 'Percent', 'Daily'],
  ['T10Y3M', 'US Treasury yield, 10y less 3m', 'Percent', 'Daily'],
  ['DFII10', 'US real yield, 10y', 'Percent', 'Daily'],
  ['T10YIE', 'US breakeven inflation, 10y', 'Percent', 'Daily'],
  ['VIXCLS', 'Cboe volatility index', 'Index', 'Daily'],
];

const PUBLISHED: Row[] = [
  ['GDP', 'US GDP, annual rate', 'Billions of Dollars', 'Quarterly'],
  ['GDPC1', 'US real GDP, annual rate', 'Billions of Chained Dollars', 'Quarterly'],
  ['A191RL1Q225SBEA', 'US real GDP growth, annual rate', 'Percent', 'Quarterly'],
  ['CPIAUCSL', 'US consumer prices', 'Index', 'Monthly'],
  ['CPILFESL', 'US core consumer prices', 'Index', 'Monthly'],
  ['PCEPI', 'US PCE prices', 'Index', 'Monthly'],
  ['PCEPILFE', 'US core PCE prices', 'Index', 'Monthly'],
  ['UNRATE', 'US unemployment rate', 'Percent', 'Monthly'],
  ['PAYEMS', 'US nonfarm payrolls', 'Thousands of Persons', 'Monthly'],
  ['ICSA', 'US initial jobless claims', 'Number', 'Weekly'],
  ['INDPRO', 'US industrial production', 'Index', 'Monthly'],
  ['RSAFS', 'US retail sales', 'Millions of Dollars', 'Monthly'],
  ['HOUST', 'US housing starts, annual rate', 'Thousands of Units', 'Monthly'],
  ['UMCSENT', 'Michigan consumer sentiment', 'Index', 'Monthly'],
  ['M2SL', 'US M2 money stock', 'Billions of Dollars', 'Monthly'],
  ['WALCL', 'Federal Reserve total assets', 'Millions of Dollars', 'Weekly'],
  ['DFF', 'Effective federal funds rate', 'Percent', 'Daily'],
  ['FEDFUNDS', 'Effective federal funds rate, monthly mean', 'Percent', 'Monthly'],
  ['DFEDTARU', 'Federal funds target, upper limit', 'Percent', 'Daily'],
  ['MORTGAGE30US', 'US 30-year mortgage rate', 'Percent', 'Weekly'],
  ['BAMLH0A0HYM2', 'US high-yield spread', 'Percent', 'Daily'],
  ['DCOILWTICO', 'WTI crude oil', 'Dollars per Barrel', 'Daily'],
];

/** FRED's files name no unit, and its API needs a key. Index base years are left out, since vintages differ in them. */
export const CATALOG = new Map<string, Description>(
  [...QUOTED, ...PUBLISHED].map(([id, name, unit, frequency]) => [id, { name, unit, frequency }]),
);

export const isQuoted = (id: string): boolean => QUOTED.some((row) => row[0] === id);
