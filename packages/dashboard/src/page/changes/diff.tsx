import { plural } from "@correx/control/wording";
import { type ReactNode, useState } from "react";
import { useLoaded } from "../parts/hooks.js";
import { Badge, Empty, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { type FilePatch, MAX_PATCH_CHARS, readPatch, rowsOf } from "./patch.js";

const FILES_PER_PAGE = 100;
const LINES_PER_PAGE = 500;
/** Files start open until this many lines are on the page. */
const OPEN_LINES = 1000;

/** The patch of one commit, or of the whole run. Only a bounded part of it is ever on the page. */
export function Diff({ run, commit, version }: { run: string; commit?: string; version: string }): ReactNode {
  const client = useClient();
  const [count, setCount] = useState(FILES_PER_PAGE);
  const { value, error, retry } = useLoaded(version, (signal) =>
    readPatch(client.viewText(run, "diff", { signal, query: commit ? { commit } : {} })),
  );
  if (error) return <Problem message={error} onRetry={retry} />;
  if (!value) return <Loading what="the diff" />;
  const { files, cut } = value;
  if (files.length === 0)
    return (
      <div className="card">
        <Empty title="No changes">An agent's edits show here when its call ends.</Empty>
      </div>
    );
  let lines = 0;
  return (
    <section className="diff" aria-label="Diff">
      <p className="muted">{plural(files.length, "file")} changed</p>
      {cut && (
        <div className="callout warn">
          <p>
            Only the first {MAX_PATCH_CHARS / 2 ** 20} MB are here. For the rest:{" "}
            <code>correx diff {run}</code>
          </p>
        </div>
      )}
      {files.slice(0, count).map((file) => {
        lines += Math.min(LINES_PER_PAGE, file.lines.length);
        return <File key={`${file.path} ${file.remarks}`} file={file} startsOpen={lines <= OPEN_LINES} />;
      })}
      {files.length > count && (
        <button type="button" onClick={() => setCount(count + FILES_PER_PAGE)}>
          Show more files
        </button>
      )}
    </section>
  );
}

function File({ file, startsOpen }: { file: FilePatch; startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const [wanted, setFrom] = useState(0);
  const total = file.lines.length;
  const from = wanted < total ? wanted : 0;
  const to = Math.min(total, from + LINES_PER_PAGE);
  return (
    <details className="card file" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{file.path}</code>{" "}
        {file.remarks.map((remark) => (
          <Badge key={remark} tone="plain">
            {remark}
          </Badge>
        ))}
        <span className="stat">
          <ins>+{file.added}</ins> <del>−{file.removed}</del>
        </span>
      </summary>
      {open && total > LINES_PER_PAGE && (
        <div className="toolbar">
          <span className="muted grow">
            {from + 1} to {to} of {plural(total, "line")}
          </span>
          <button
            type="button"
            className="small"
            disabled={from === 0}
            onClick={() => setFrom(from - LINES_PER_PAGE)}
          >
            Previous
          </button>
          <button type="button" className="small" disabled={to === total} onClick={() => setFrom(to)}>
            Next
          </button>
        </div>
      )}
      {open && (
        <div className="code">
          {rowsOf(file, from, to).map(({ kind, number, text }, at) => (
            <div key={at} className={kind} data-line={number}>
              <span>{text}</span>
            </div>
          ))}
        </div>
      )}
    </details>
  );
}
