import { Watchlist } from '@/components/watchlist/watchlist';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('holdings.watch.title');

export default function WatchlistPage() {
  return <Watchlist />;
}
