import { Cases } from '@/components/evals/cases';

export default function CasesPage() {
  return <Cases />;
}
