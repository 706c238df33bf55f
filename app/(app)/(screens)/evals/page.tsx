import { Experiments } from '@/components/evals/experiments';

export default function ExperimentsPage() {
  return <Experiments />;
}
