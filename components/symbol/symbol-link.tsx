import Link from 'next/link';
import { cn } from '@/components/ui/cn';

export function SymbolLink({ symbol, className }: { symbol: string; className?: string }) {
  return (
    <Link
      href={`/symbols/${encodeURIComponent(symbol)}`}
      prefetch={false}
      className={cn('font-semibold underline-offset-2 hover:underline', className)}
    >
      {symbol}
    </Link>
  );
}
