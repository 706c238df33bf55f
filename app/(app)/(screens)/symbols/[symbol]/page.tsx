import { notFound } from 'next/navigation';
import { SymbolPage } from '@/components/symbol/symbol-page';
import { symbol as ticker } from '@/lib/finance/series';

type Props = { params: Promise<{ symbol: string }> };

// Next hands a page its segment still encoded, and ^GSPC or EURUSD=X must be.
const symbolOf = async ({ params }: Props) => ticker.safeParse(decodeURIComponent((await params).symbol)).data;

export const generateMetadata = async (props: Props) => ({ title: await symbolOf(props) });

export default async function Page(props: Props) {
  const symbol = (await symbolOf(props)) ?? notFound();
  return <SymbolPage key={symbol} symbol={symbol} />;
}
