/** By a code's first digits. Shanghai's indices share codes with Shenzhen's shares, so they need their suffix. */
function exchangeOf(code: string): string {
  if (/^(4|8|92)/.test(code)) return 'BJ';
  return /^[569]/.test(code) ? 'SS' : 'SZ';
}

/** The ways that people and other services write a ticker, in Yahoo's spelling, which is the one that is stored. */
export function canonicalTicker(text: string): string {
  const ticker = text.normalize('NFKC').toUpperCase();
  const mainland = /^(?:(SH|SZ|BJ)\.?)?(\d{6})(?:\.(SH|SS|SZ|BJ))?$/.exec(ticker);
  if (mainland) {
    const [, prefix, code = '', suffix] = mainland;
    return `${code}.${(suffix ?? prefix ?? exchangeOf(code)).replace('SH', 'SS')}`;
  }
  const hongKong = /^(?:HK\.?(\d{4,5})|(\d{1,5})\.HK|(0\d{3,4}))$/.exec(ticker)?.slice(1).join('');
  if (hongKong) return `${String(Number(hongKong)).padStart(4, '0')}.HK`;
  return ticker.replace(/^([A-Z]{1,4})\.([AB])$/, '$1-$2');
}

export const isChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);
