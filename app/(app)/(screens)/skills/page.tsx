export { Skills as default } from '@/components/skills/skills';
