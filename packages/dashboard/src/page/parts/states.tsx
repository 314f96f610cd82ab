import { messageOf } from "@correx/control/wording";
import { Component, type ReactNode } from "react";
import type { Tone } from "../standing.js";

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div className="loading" role="status" aria-label={`Loading ${what}`}>
      <i />
      <i />
      <i />
    </div>
  );
}

export function Problem({ message, onRetry }: { message: string | undefined; onRetry?(): void }): ReactNode {
  if (message === undefined) return null;
  return (
    <div className="callout bad" role="alert">
      <p className="prose">{message}</p>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Keeps a fault in one part of the page from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: `This part of the page failed: ${messageOf(error)}` };
  }

  override render(): ReactNode {
    const { message } = this.state;
    return message ? <Problem message={message} onRetry={() => location.reload()} /> : this.props.children;
  }
}
