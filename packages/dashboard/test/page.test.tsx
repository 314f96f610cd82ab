import { fireEvent, render, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { App } from "../src/page/app.js";
import { MARKUP, site } from "./site.js";

const press = async (name: string) => fireEvent.click(await screen.findByText(name, { selector: "button" }));
const type = async (label: string | RegExp, value: string) =>
  fireEvent.change(await screen.findByLabelText(label), { target: { value } });
const confirm = async () => {
  fireEvent.submit(await waitFor(() => document.querySelector("dialog form") ?? expect.fail()));
};
const idle = () => waitFor(() => expect(document.querySelector("dialog, button[aria-busy=true]")).toBeNull());
const go = (path: string) => {
  location.hash = `#/${path}`;
};

async function openRun(changes = {}, adapter = {}) {
  const opened = await site(changes, [], adapter);
  render(<App />);
  await screen.findByText("Live");
  go("runs/job");
  await screen.findByText("5 calls · 2 retries · 1 change of agent · 1 wait");
  return { ...opened, asked: (...act: unknown[]) => waitFor(() => expect(opened.acts.at(-1)).toEqual(act)) };
}

test("the link's token leaves the address, and runs that need a person come first", async () => {
  const { server } = await site({}, [
    { id: "done", status: "COMPLETED", counts: { total: 3, done: 3, parked: 0, skipped: 0 } },
    { id: "dead", runnerAlive: false },
    { id: "queued", runnerAlive: false, queued: true },
    { id: "failed", status: "FAILED", reason: "No agent." },
  ]);
  render(<App />);
  await screen.findByText("Needs you");
  expect([...document.querySelectorAll(".badge")].map(({ textContent }) => textContent)).toEqual([
    "Runner died",
    "Failed",
    "Running",
    "Queued",
    "Completed",
  ]);
  expect([location.hash, localStorage.getItem("correx.token")]).toEqual(["", server.token]);
  await type("Filter runs", "nothing like it");
  await screen.findByText("No run matches");
  go("runs/nothing");
  await screen.findByText("There is no such run");
  await server.close();
  await screen.findByText(/The server cannot be reached/);
});

test("a wrong token is explained, a pasted link signs in, and signing out forgets it", async () => {
  const { server, url } = await site();
  location.hash = `#token=${"wrong".repeat(8)}`;
  render(<App />);
  await screen.findByText(/The server refused this token/);
  await type("Link or token", `${url}/#token=${server.token}`);
  await press("Sign in");
  await screen.findByText("Add limits");
  fireEvent.click(screen.getByLabelText("Switch theme"));
  fireEvent.click(screen.getByLabelText("Sign out"));
  await screen.findByLabelText("Link or token");
  expect([localStorage.getItem("correx.token"), document.documentElement.dataset.theme]).toEqual([
    null,
    "dark",
  ]);
});

test("a run shows its course, its changes and its report, and markup stays text", async () => {
  await openRun();
  for (const text of [
    "took over from claude",
    "Reading the code",
    "No Redis here.",
    `No new ${MARKUP}`,
    "Evidence: None was added.",
  ])
    await screen.findByText(text);
  fireEvent.click(screen.getByLabelText("Setbacks only"));
  expect(screen.queryByText("Add a bucket")).toBeNull();
  go("runs/job/changes/abcdef012345");
  for (const text of [`+${MARKUP}`, "passed on a second run", "Sound."]) await screen.findByText(text);
  expect(document.querySelector("script")).toBeNull();
  await press("Next");
  await screen.findByText("501 to 601 of 601 lines");
  go("runs/job/report");
  await screen.findByText("flaky", { selector: "ol > li > strong" });
  go("runs/job/step/1");
  for (const text of ["A body.", "It was written.", "$1.50", `+${MARKUP}`]) await screen.findByText(text);
  screen.getByText(/^Transcript/).parentElement.open = true;
  await screen.findByText(`It printed ${MARKUP}`);
});

test("a question is shown once, a note is confirmed, and a refused one comes back into the box", async () => {
  await openRun();
  await type("Message", "How is it?");
  fireEvent.keyDown(screen.getByLabelText("Message"), { key: "Enter" });
  await screen.findByText("All is well.");
  fireEvent.click(screen.getByLabelText("Steer"));
  await type("Message", "Be brief");
  await press("Send");
  await screen.findByText(/Note added/);
  await type("Message", "late");
  await press("Send");
  await screen.findByText("Too late.");
  await screen.findByDisplayValue("late");
  expect(screen.getAllByText("How is it?")).toHaveLength(1);
});

test("look-ups are shown, and a proposal is performed only on a yes, while the run allows it", async () => {
  const proposals = [
    { operation: "skip", input: { step: 3 } },
    { operation: "add", input: { title: MARKUP } },
    { operation: "land", input: {} },
  ];
  const chat = async (_, __, { onLookUp }) => {
    for (const status of ["running", "done"])
      onLookUp({ id: "1", operation: "step", input: { step: 3 }, status });
    return { content: "", noteId: null, late: false, notice: null, proposals };
  };
  const { acts } = await openRun({}, { chat });
  await type("Message", "Drop the last part");
  await press("Send");
  const [skip, add, land] = (await screen.findAllByLabelText("Proposal")).map((each) => within(each));
  for (const text of ["Looked up: step, step 3", "Skip step 3, Part 3?", `Add the step "${MARKUP}"?`])
    screen.getByText(text);
  expect([acts, land.queryByText("Yes")]).toEqual([[], null]);
  fireEvent.click(add.getByText("No"));
  fireEvent.click(skip.getByText("Yes"));
  await skip.findByText("Done.");
  expect(acts).toEqual([["skip", { step: 3 }]]);
});

test("each control asks the server for what it says, and a refusal keeps its dialog open", async () => {
  const { asked } = await openRun();
  await press("Pause");
  await asked("pause", {});
  await idle();
  await press("Cancel run");
  await confirm();
  await asked("cancel", {});
  await idle();
  fireEvent.click(screen.getByLabelText("Fork at event 23, Commit"));
  await type("Id of the new run", "taken");
  await confirm();
  await screen.findByText("That id is taken.");
  await type("Id of the new run", "");
  await confirm();
  await asked("fork", { atSequence: 23 });
  await waitFor(() => expect(location.hash).toBe("#/runs/copy"));
});

test("a stuck run takes an answer, or new limits", async () => {
  const { asked } = await openRun({ status: "PAUSED", runnerAlive: false, question: "Tabs or spaces?" });
  await type("Your answer", "Spaces");
  await press("Answer and resume");
  await asked("resume", { answer: "Spaces" });
  await idle();
  await press("Agent and limits");
  await type("Cost in dollars", "40");
  await type("Agent", "codex");
  await confirm();
  await asked("resume", { answer: "Spaces", maxCost: "40", agent: "codex" });
  await idle();
  await press("Archive");
  await asked("archive", { archived: true });
});

test("a run is started under an id of the page's, and its warning is shown", async () => {
  const { acts } = await site();
  render(<App />);
  await press("New run");
  await type("What should be done", " Add limits to the API ");
  await confirm();
  await screen.findByText("There are no checks.");
  const id = expect.stringMatching(/^add-limits-the-\w{4}$/);
  expect([acts, location.hash]).toEqual([
    [["start", { task: "Add limits to the API", repo: "/code/shop", id }]],
    "#/runs/job",
  ]);
});

test("steps are moved and reworded through the plan's text", async () => {
  const { asked } = await openRun();
  await press("Edit plan");
  fireEvent.click(screen.getByLabelText("Move step 4 up"));
  await asked("edit_plan", { text: "- [x] 1. Part 1\n- [ ] 4. Part 4\n- [ ] 3. Part 3\n" });
  await idle();
  expect(screen.queryByLabelText("Edit step 1")).toBeNull();
  fireEvent.click(screen.getByLabelText("Edit step 4"));
  await type("Details", "With care");
  await confirm();
  await asked("edit_plan", { text: "- [x] 1. Part 1\n- [ ] 3. Part 3\n- [ ] 4. Part 4\n  With care\n" });
});

test.each([
  ["steer", "Send as requests", { text: 'In a.ts, line 2, "more": Less', once: true }],
  ["continue", "Continue with these", { task: 'Address 1 comment on job\n\nIn a.ts, line 2, "more": Less' }],
])("where %s is allowed, a comment on a line is sent that way", async (operation, label, input) => {
  const { asked } = await openRun({ allowed: [operation] });
  go("runs/job/changes");
  fireEvent.click((await screen.findAllByText("+more"))[0]);
  await type("Your comment", "Less");
  await confirm();
  await idle();
  await press(label);
  await asked(operation, input);
  await waitFor(() => expect(localStorage.getItem("correx.comments.job")).toBeNull());
});
