import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { modelsQuery } from '@/components/setup/queries';
import { store } from '@/components/storage';
import { outlineQuery } from './queries';
import { useStored } from './use-stored';

const keyOf = (sessionId?: string) => (sessionId ? `finbayes-model-${sessionId}` : 'finbayes-model');

/**
 * The models on offer, and the one that this browser picked for the open chat, or for new ones. A pick never moves
 * another chat, and holds while its server is down: either would send words to a provider that they were kept from.
 */
export function useModel() {
  const openChat = useParams<{ id?: string }>().id;
  const { data } = useQuery({ ...modelsQuery, refetchOnMount: false });
  const turns = useQuery({ ...outlineQuery(openChat ?? ''), enabled: false }).data?.turns;
  const [picked, setPicked] = useStored('localStorage', keyOf(openChat));
  return {
    models: data?.items ?? [],
    picked: picked || undefined,
    current: picked || turns?.findLast(({ model }) => model)?.model || data?.default,
    // For new chats, picking the default goes back to following it, wherever the settings move it.
    pick: (id: string) => setPicked(!openChat && id === data?.default ? '' : id),
    /** A chat or a version that has just begun keeps the pick. */
    handOver: (to: string) => picked && store('localStorage', keyOf(to), picked),
  };
}
