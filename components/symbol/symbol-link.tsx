import Link from 'next/link';
import { cn } from '@/components/ui/cn';

export const symbolUrl = (symbol: string): string => `/symbols/${encodeURIComponent(symbol)}`;

export function SymbolLink({ symbol, className }: { symbol: string; className?: string }) {
  return (
    <Link
      href={symbolUrl(symbol)}
      prefetch={false}
      className={cn('font-semibold underline-offset-2 hover:underline', className)}
    >
      {symbol}
    </Link>
  );
}
