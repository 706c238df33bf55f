import type { ReactNode } from 'react';
import { ReviewHeader } from '@/components/review/review-header';
import { Screen } from '@/components/ui/screen';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('review.title');

export default function ReviewsLayout({ children }: { children: ReactNode }) {
  return (
    <Screen width="wide">
      <ReviewHeader />
      {children}
    </Screen>
  );
}
