import { Inbox } from '@/components/review/inbox';

export default function ProposalsPage() {
  return <Inbox />;
}
