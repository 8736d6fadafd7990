import { useSyncExternalStore } from "react";

/** State that lives outside React. It is replaced and never changed. */
export class Store<State> {
  private listeners = new Set<() => void>();

  constructor(public state: State) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  set(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}

export const useStore = <State>(store: Store<State>) => useSyncExternalStore(store.subscribe, () => store.state);
