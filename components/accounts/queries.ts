import { useFormatter, useTranslations } from 'next-intl';
import type { Json } from '@/components/api';
import { useApi } from '@/components/queries';
import type { ListedUser } from '@/lib/auth/users';
import type { Settings } from '@/lib/base/settings';

export const [USERS, TOKENS, ME] = ['/api/v1/users', '/api/v1/tokens', '/api/v1/me'];

export type Person = Json<ListedUser>;

export type Defaults = Settings['userLimits'];

export const useMe = () => useApi<Person & { defaults: Defaults; tokensADollar: number }>(ME);

export function useDollars() {
  const format = useFormatter();
  const digitsOf = (amount: number) => (amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {});
  return (amount: number) => format.number(amount, { style: 'currency', currency: 'USD', ...digitsOf(amount) });
}

/** What a person has spent today, in each unit that counts against their limit. */
export function useSpent() {
  const t = useTranslations('accounts');
  const dollars = useDollars();
  return ({ spentToday, tokensToday: tokens }: Person) => {
    const spent = dollars(spentToday);
    if (!tokens) return t('spent', { spent });
    return spentToday ? t('spentBoth', { spent, tokens }) : t('spentTokens', { tokens });
  };
}
