import { notFound } from 'next/navigation';
import { Skill } from '@/components/skills/skill';
import { skillParams } from '@/lib/agent/skills/skill-files';

export default async function SkillPage({ params }: { params: Promise<unknown> }) {
  const { data } = skillParams.safeParse(await params);
  return data ? <Skill key={data.name} name={data.name} /> : notFound();
}
