import { ExperimentView } from '@/components/evals/experiment-view';

export default async function ExperimentPage({ params }: { params: Promise<{ id: string }> }) {
  return <ExperimentView id={(await params).id} />;
}
