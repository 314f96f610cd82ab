import { type ReactNode, useLayoutEffect, useState } from "react";
import { IconButton } from "../parts/icon.js";
import { recall, remember } from "./storage.js";

const KEY = "correx.theme";

/** Switches between the system's theme and the other one. */
export function ThemeButton(): ReactNode {
  const [chosen, setChosen] = useState(() => recall(KEY));
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? "system";
    remember(KEY, chosen);
  }, [chosen]);
  const toggle = (): void => {
    const other = window.matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    setChosen(chosen === other ? null : other);
  };
  return <IconButton icon="theme" label="Switch theme" onClick={toggle} />;
}
