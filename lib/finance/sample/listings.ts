import type { Listing } from '../series';

export const SAMPLE_DATES = { first: '1990-01-02', last: '2022-12-28' };

const NAMES = {
  '^GSPC': 'S&P 500 index',
  AAPL: 'Apple Inc.',
  AMD: 'Advanced Micro Devices, Inc.',
  BAC: 'Bank of America Corporation',
  BBY: 'Best Buy Co., Inc.',
  CVX: 'Chevron Corporation',
  GE: 'General Electric Company',
  HD: 'The Home Depot, Inc.',
  JNJ: 'Johnson & Johnson',
  JPM: 'JPMorgan Chase & Co.',
  KO: 'The Coca-Cola Company',
  LLY: 'Eli Lilly and Company',
  MRK: 'Merck & Co., Inc.',
  MSFT: 'Microsoft Corporation',
  PEP: 'PepsiCo, Inc.',
  PFE: 'Pfizer Inc.',
  PG: 'The Procter & Gamble Company',
  RRC: 'Range Resources Corporation',
  UNH: 'UnitedHealth Group Incorporated',
  WMT: 'Walmart Inc.',
  XOM: 'Exxon Mobil Corporation',
};

const ON_NASDAQ = ['AAPL', 'AMD', 'MSFT', 'PEP'];

/** Names and exchanges are those of the sample's last date. */
export const sampleListings: Listing[] = Object.entries(NAMES).map(([symbol, name]) => {
  if (symbol === '^GSPC') return { symbol, name, currency: 'points' };
  return { symbol, name, exchange: ON_NASDAQ.includes(symbol) ? 'Nasdaq' : 'NYSE', currency: 'USD' };
});
