import { getTranslations } from 'next-intl/server';
import { Team } from '@/components/accounts/team';

export async function generateMetadata() {
  return { title: (await getTranslations('shell.tabs'))('team') };
}

export default function TeamPage() {
  return <Team />;
}
