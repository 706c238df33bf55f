import { JudgeView } from '@/components/evals/judge-view';

export default function JudgeViewPage() {
  return <JudgeView />;
}
