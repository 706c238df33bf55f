import { focusManager } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';

const isVisible = () => focusManager.isFocused();

/** Whether the tab is showing. A browser keeps six connections to a host, and hidden tabs' streams would use them up. */
export const useVisible = (): boolean => useSyncExternalStore(focusManager.subscribe, isVisible, () => true);
