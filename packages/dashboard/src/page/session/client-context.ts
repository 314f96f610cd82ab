import type { Client, RunStarter } from "@correx/server/client";
import { type Context, createContext, useContext } from "react";

/** The whole of the server's API. */
export type Api = Client & RunStarter;

export const ClientContext: Context<Api | null> = createContext<Api | null>(null);

/** Rises each time that the server can be reached again. */
export const Reconnects: Context<number> = createContext(0);

export function useClient(): Api {
  const client = useContext(ClientContext);
  if (client === null) throw new Error("There is no client outside a signed-in page.");
  return client;
}
