import { type ReactNode, useState } from "react";
import { Problem } from "../parts/states.js";
import { tokenIn } from "./use-session.js";

export function SignIn({ refused, onToken }: { refused: boolean; onToken(token: string): void }): ReactNode {
  const [text, setText] = useState("");
  const [odd, setOdd] = useState(false);
  return (
    <form
      className="card sign-in"
      onSubmit={(event) => {
        event.preventDefault();
        const token = tokenIn(text);
        setOdd(token === null);
        if (token !== null) onToken(token);
      }}
    >
      <h1>Sign in</h1>
      <p className="muted">
        Open the link that <code>correx serve</code> printed, or paste it here.
      </p>
      {odd && <Problem message="That is neither the link nor its token. Copy the whole link." />}
      {refused && !odd && (
        <Problem message="The server refused this token. Use the link that it printed last." />
      )}
      <label>
        Link or token
        <input
          type="password"
          autoComplete="off"
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <button type="submit" className="primary">
        Sign in
      </button>
    </form>
  );
}
