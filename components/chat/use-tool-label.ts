import { useMessages } from 'next-intl';

/** A tool's name in the reader's language, where we have one. */
export function useToolLabel(): (name: string) => string {
  const labels = new Map(Object.entries(useMessages().chat.tools));
  return (name) => labels.get(name) ?? name;
}
