import { useState } from "react";

/** What this browser has kept. Storage may be switched off. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // It then lasts as long as the page does.
  }
}

/** A list that outlasts a reload. */
export function useKeptList<Item>(key: string): [Item[], (change: (items: Item[]) => Item[]) => void] {
  const [items, setItems] = useState<Item[]>(() => JSON.parse(recall(key) ?? "[]"));
  const update = (change: (items: Item[]) => Item[]): void =>
    setItems((old) => {
      const next = change(old);
      remember(key, next.length > 0 ? JSON.stringify(next) : null);
      return next;
    });
  return [items, update];
}
