import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import { RunList } from "./list/run-list.js";
import { notifies, setNotifying, useRuns } from "./list/use-runs.js";
import { Controls, useDesk } from "./parts/controls.js";
import { IconButton } from "./parts/icon.js";
import { Boundary } from "./parts/states.js";
import { RunPage } from "./run/run-page.js";
import { ClientContext, Reconnects } from "./session/client-context.js";
import { SignIn } from "./session/sign-in.js";
import { recall, remember } from "./session/storage.js";
import { type Session, useSession } from "./session/use-session.js";

const THEME_KEY = "correx.theme";

const LINE = {
  open: ["Live", "good"],
  connecting: ["Connecting", "plain"],
  offline: ["Offline", "warn"],
  refused: ["Refused", "bad"],
} as const;

export function App(): ReactNode {
  const session = useSession();
  return (
    <ClientContext value={session.client}>
      <Reconnects value={session.reconnects}>
        <Controls>
          <Page {...session} />
        </Controls>
      </Reconnects>
    </ClientContext>
  );
}

function Page({ client, status, route, signIn }: Session): ReactNode {
  const [desk, listed] = [useDesk(), useRuns(client)];
  const [notifying, setShown] = useState(notifies);
  const toggle = (): void =>
    desk.run("notify", () => setNotifying(!notifying).then(() => setShown(notifies)));
  useEffect(() => {
    for (const box of document.querySelectorAll("main, .run-main")) box.scrollTop = 0;
  }, [route]);
  const [word, tone] = LINE[status];
  return (
    <>
      <header className="top">
        <a className="brand" href="#/">
          <img src="icon.svg" alt="" width={22} height={22} />
          Correx
        </a>
        {client && route.run && (
          <nav aria-label="Breadcrumb">
            <a href="#/">Runs</a>
            <span aria-hidden>/</span>
            <span className="clip">{route.run}</span>
          </nav>
        )}
        <span className="grow" />
        {client && (
          <span className={`line ${tone}`} role="status">
            {word}
          </span>
        )}
        {client && notifying !== null && (
          <IconButton
            icon="bell"
            label="Notify me when a run needs me"
            aria-pressed={notifying}
            onClick={toggle}
          />
        )}
        <ThemeButton />
        {client && <IconButton icon="leave" label="Sign out" onClick={() => signIn(null)} />}
      </header>
      {status === "offline" && (
        <p className="offline" role="alert">
          The server cannot be reached, so this page may be out of date. Runs go on without it. Reconnecting…
        </p>
      )}
      <main>
        <Boundary key={route.run}>
          {client === null ? (
            <SignIn refused={status === "refused"} onToken={signIn} />
          ) : route.run ? (
            <RunPage id={route.run} route={route} listed={listed.runs?.find(({ id }) => id === route.run)} />
          ) : (
            <RunList {...listed} />
          )}
        </Boundary>
      </main>
    </>
  );
}

/** Switches between the system's theme and the other one. */
function ThemeButton(): ReactNode {
  const [chosen, setChosen] = useState(() => recall(THEME_KEY));
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? "system";
    remember(THEME_KEY, chosen);
  }, [chosen]);
  const toggle = (): void => {
    const other = window.matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    setChosen(chosen === other ? null : other);
  };
  return <IconButton icon="theme" label="Switch theme" onClick={toggle} />;
}
