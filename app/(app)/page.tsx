import { Welcome } from '@/components/chat/welcome';

export default function NewChatPage() {
  return <Welcome />;
}
