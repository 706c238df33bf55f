import { getTranslations } from 'next-intl/server';
import { Watchlist } from '@/components/watchlist/watchlist';

export const generateMetadata = async () => ({ title: (await getTranslations('holdings.watch'))('title') });

export default function WatchlistPage() {
  return <Watchlist />;
}
