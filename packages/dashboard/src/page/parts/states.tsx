import { messageOf, type Tone } from "@correx/control/wording";
import { Component, type ComponentProps, type ReactNode } from "react";

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Button(props: ComponentProps<"button">): ReactNode {
  return <button type="button" {...props} />;
}

/** Values with their names. One that is absent is left out. */
export function Facts({ facts }: { facts: Readonly<Record<string, ReactNode>> }): ReactNode {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl className="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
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

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return <div className="loading" role="status" aria-label={`Loading ${what}`} />;
}

export function Problem(props: {
  message?: string;
  tone?: Tone;
  verb?: string;
  onRetry?(): void;
}): ReactNode {
  const { message, tone = "bad", verb = "Try again", onRetry } = props;
  if (message === undefined) return null;
  return (
    <div className={`callout ${tone}`} role="alert">
      <p className="prose">{message}</p>
      {onRetry && <Button onClick={onRetry}>{verb}</Button>}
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
