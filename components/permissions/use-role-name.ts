import { useMessages } from 'next-intl';

/** A role's name in the reader's language, where we have one. */
export function useRoleName(): (role: string) => string {
  const names = new Map(Object.entries(useMessages().permissions.roles));
  return (role) => names.get(role) ?? role;
}
