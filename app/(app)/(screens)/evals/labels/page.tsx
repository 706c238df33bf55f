import { LabelQueue } from '@/components/evals/label-queue';

export default function LabelQueuePage() {
  return <LabelQueue />;
}
