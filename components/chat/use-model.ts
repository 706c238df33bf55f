import { useQuery } from '@tanstack/react-query';
import { modelsQuery } from '@/components/setup/queries';
import { useStored } from './use-stored';

/** The models on offer, and the one that this browser picked, for as long as it is among them. */
export function useModel() {
  const { data } = useQuery({ ...modelsQuery, refetchOnMount: false });
  const [stored, pick] = useStored('localStorage', 'finbayes-model');
  const models = data?.items ?? [];
  const picked = models.find(({ id }) => id === stored)?.id;
  return {
    models,
    picked,
    current: picked ?? data?.default,
    // Picking the default goes back to following it, wherever the settings move it.
    pick: (id: string) => pick(id === data?.default ? '' : id),
  };
}
