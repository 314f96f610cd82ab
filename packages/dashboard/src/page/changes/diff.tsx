import { allows, CONTROLS, plural } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { Fragment, type ReactNode, useState } from "react";
import { Control, useDesk } from "../parts/controls.js";
import { useLoaded } from "../parts/hooks.js";
import { Badge, Button, Empty, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { useKeptList } from "../session/storage.js";
import { type FilePatch, MAX_PATCH_CHARS, type Row, readPatch, rowsOf } from "./patch.js";

const FILES_PER_PAGE = 100;
const LINES_PER_PAGE = 500;
/** Files start open until this many lines are on the page. */
const OPEN_LINES = 1000;

/** A comment that has not been sent. `line` quotes its line, as the number may be stale when an agent reads it. */
interface Comment {
  readonly path: string;
  readonly line: string;
  readonly text: string;
}

const quoted = ({ kind, number, text }: Row): string =>
  `${kind === "removed" ? "removed " : ""}line ${number}, ${JSON.stringify(text.slice(1).trim().slice(0, 80))}`;
const inWords = ({ path, line, text }: Comment): string => `In ${path}, ${line}: ${text}`;

/** A patch, with the person's comments on it. Only a bounded part of it is ever on the page. */
export function Diff(props: { view: RunView; query: Record<string, string>; version: string }): ReactNode {
  const { view, query, version } = props;
  const [client, desk] = [useClient(), useDesk()];
  const [count, setCount] = useState(FILES_PER_PAGE);
  const [comments, update] = useKeptList<Comment>(`correx.comments.${view.id}`);
  const { value, error, retry } = useLoaded(version, (signal) =>
    readPatch(client.viewText(view.id, "diff", { signal, query })),
  );
  if (!value) return error ? <Problem message={error} onRetry={retry} /> : <Loading what="the diff" />;
  const { files, cut } = value;
  const drop = (...gone: Comment[]): void => update((all) => all.filter((each) => !gone.includes(each)));
  const comment = (path: string, rows: Row[], row?: Row): void =>
    desk.use("comment", () => ({
      about: path,
      choices: rows.filter(({ number }) => number).map(quoted),
      values: { line: row && quoted(row) },
      send: async ({ line, text }) => update((all) => [...all, { path, line: `${line}`, text: `${text}` }]),
    }));
  const request = async (): Promise<object> => {
    for (const each of comments)
      await client.act(view.id, "steer", { text: inWords(each), once: true }).then(() => drop(each));
    return { notice: `Sent as ${plural(comments.length, "request")}. The notes show what becomes of each.` };
  };
  const follow = async (): Promise<unknown> => {
    const task = [`Address ${plural(comments.length, "comment")} on ${view.id}`, ...comments.map(inWords)];
    const result = await client.act(view.id, "continue", { task: task.join("\n\n") });
    drop(...comments);
    return result;
  };
  const onComment = allows(view, "steer") || allows(view, "continue") ? comment : undefined;
  let lines = 0;
  return (
    <section className="stack" aria-label="Diff">
      <Problem message={error} onRetry={retry} />
      {files.length === 0 ? (
        <Empty title="No changes">An agent's edits show here when its call ends.</Empty>
      ) : (
        <p className="muted">
          {plural(files.length, "file")} changed. {onComment && "Tap a line to comment on it."}
        </p>
      )}
      {cut && (
        <p className="callout warn">
          Only the first {MAX_PATCH_CHARS / 2 ** 20} MB are here. A single commit may fit.
        </p>
      )}
      {files.slice(0, count).map((file) => {
        lines += Math.min(LINES_PER_PAGE, file.lines.length);
        const mine = comments.filter(({ path }) => path === file.path);
        return (
          <File
            key={`${file.path} ${file.remarks}`}
            {...{ file, onComment }}
            comments={mine}
            startsOpen={lines <= OPEN_LINES}
          />
        );
      })}
      {files.length > count && (
        <Button onClick={() => setCount(count + FILES_PER_PAGE)}>Show more files</Button>
      )}
      {comments.length > 0 && (
        <section className="card padded title comments" aria-label="Comments">
          <details className="grow">
            <summary>{plural(comments.length, "comment")}</summary>
            {comments.map((each, at) => (
              <p key={at} className="buttons">
                <span className="grow">{inWords(each)}</span>
                <Button className="quiet" onClick={() => drop(each)}>
                  Remove
                </Button>
              </p>
            ))}
          </details>
          <Control view={view} name="request" className="primary" prepare={() => ({ send: request })} />
          <Control view={view} name="follow" className="primary" prepare={() => ({ send: follow })} />
        </section>
      )}
    </section>
  );
}

interface FileProps {
  file: FilePatch;
  startsOpen: boolean;
  comments: readonly Comment[];
  onComment?(path: string, rows: Row[], row?: Row): void;
}

function File({ file, startsOpen, comments, onComment }: FileProps): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const [wanted, setFrom] = useState(0);
  const total = file.lines.length;
  const from = wanted < total ? wanted : 0;
  const to = Math.min(total, from + LINES_PER_PAGE);
  const rows = open ? rowsOf(file, from, to) : [];
  // Dragging over a line selects its text.
  const tap = (row: Row) =>
    row.number && window.getSelection()?.isCollapsed && onComment?.(file.path, rows, row);
  return (
    <details className="card patch" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{file.path}</code>{" "}
        {file.remarks.length > 0 && <Badge tone="plain">{file.remarks.join(", ")}</Badge>}
        <span className="stat">
          <span className="good">+{file.added}</span> <span className="bad">−{file.removed}</span>
        </span>
      </summary>
      <div className="code">
        {rows.map((row, at) => (
          <Fragment key={at}>
            {/* biome-ignore lint/a11y: the file's own button reaches every line by keyboard. */}
            <div className={row.kind} data-line={row.number} onClick={() => tap(row)}>
              <span>{row.text}</span>
            </div>
            {comments.map(
              ({ line, text }, key) =>
                line === quoted(row) && (
                  <p key={key} className="callout busy prose">
                    {text}
                  </p>
                ),
            )}
          </Fragment>
        ))}
      </div>
      <div className="toolbar">
        {onComment && total > 0 && (
          <Button
            className="small"
            aria-label={`Comment on ${file.path}`}
            onClick={() => onComment(file.path, rows)}
          >
            {CONTROLS.comment.label}
          </Button>
        )}
        {total > LINES_PER_PAGE && (
          <>
            <span className="muted grow">
              {from + 1} to {to} of {plural(total, "line")}
            </span>
            <Button className="small" disabled={from === 0} onClick={() => setFrom(from - LINES_PER_PAGE)}>
              Previous
            </Button>
            <Button className="small" disabled={to === total} onClick={() => setFrom(to)}>
              Next
            </Button>
          </>
        )}
      </div>
    </details>
  );
}
