import { CaseView } from '@/components/evals/case-view';

export default async function CasePage({ params }: { params: Promise<{ id: string }> }) {
  return <CaseView id={(await params).id} />;
}
