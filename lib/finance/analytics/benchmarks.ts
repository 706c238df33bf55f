const BY_SUFFIX: Record<string, string> = {
  AX: '^AXJO',
  DE: '^GDAXI',
  HK: '^HSI',
  KS: '^KS11',
  L: '^FTSE',
  NS: '^NSEI',
  PA: '^FCHI',
  SS: '000001.SS',
  SW: '^SSMI',
  SZ: '399001.SZ',
  T: '^N225',
  TO: '^GSPTSE',
  TW: '^TWII',
};

/** The main index of the market that a symbol is listed in, else the S&P 500. */
export const benchmarkOf = (symbol: string): string => BY_SUFFIX[symbol.split('.')[1] ?? ''] ?? '^GSPC';
