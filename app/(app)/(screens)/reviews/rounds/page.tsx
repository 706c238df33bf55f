import { Rounds } from '@/components/review/rounds';

export default function RoundsPage() {
  return <Rounds />;
}
