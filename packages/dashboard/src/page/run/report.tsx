import { inPageWords } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { useLoaded } from "../parts/hooks.js";
import { Markdown } from "../parts/markdown.js";
import { Button, Card, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { readText } from "./use-run.js";

/** What `correx report` tells, in its words. */
export function Report({ view }: { view: RunView }): ReactNode {
  const client = useClient();
  const { id, head, status, counts, costUsd, workingMs, notes, landed, pullRequestUrl } = view;
  const version = JSON.stringify([head, status, counts, costUsd, workingMs, notes, landed, pullRequestUrl]);
  const { value: text, error, retry } = useLoaded(version, () => readText(client, id, "report-markdown"));
  if (!text) return error ? <Problem message={error} onRetry={retry} /> : <Loading what="the report" />;
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
    Object.assign(document.createElement("a"), { href, download: `${id}.md` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <Card
      title="Report"
      aside={
        <Button className="small" onClick={save}>
          Save as Markdown
        </Button>
      }
    >
      <div className="padded">
        <Problem message={error} onRetry={retry} />
        <Markdown text={text.replace(/^# .*/, "").replace(/^(Run | +- To take it up).*/gm, inPageWords)} />
      </div>
    </Card>
  );
}
