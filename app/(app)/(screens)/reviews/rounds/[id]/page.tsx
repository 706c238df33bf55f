import { RoundView } from '@/components/review/round-view';

export default async function RoundPage({ params }: { params: Promise<{ id: string }> }) {
  return <RoundView id={(await params).id} />;
}
