import { useFormatter } from 'next-intl';

export function useAmounts() {
  const format = useFormatter();
  return {
    money: (value: number, signDisplay?: 'exceptZero') =>
      format.number(value, { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay }),
    share: (value: number | null) =>
      value === null ? '–' : format.number(value, { style: 'percent', minimumFractionDigits: 1 }),
    quantity: (value: number) => format.number(value, { maximumFractionDigits: 8 }),
  };
}
