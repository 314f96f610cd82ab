/** A task file as its tool writes it, and what Correx makes of it. This file imports nothing, so any suite can use it. */
export interface TaskSample {
  readonly format: string;
  /** Where such a file usually is. */
  readonly path: string;
  readonly text: string;
  /** The steps' titles, in the order in which they are done. */
  readonly titles: readonly string[];
  /** The line that `run` prints. */
  readonly plan: string;
  /** The file once every step is done. */
  readonly marked: string;
}

/** In `template`, `«a|b»` is `a` at first and `b` once marked. */
function sample(format: string, path: string, titles: string[], plan: string, template: string): TaskSample {
  const side = (which: string) => template.replace(/«([^|]*)\|([^»]*)»/g, which);
  return { format, path, titles, plan, text: side("$1"), marked: side("$2") };
}

/** One sample of each format. */
export const TASK_SAMPLES = {
  checklist: sample(
    "checklist",
    "fix_plan.md",
    ["Round prices", "Show the café's total", "Log refunds"],
    'Found a checklist: 3 steps, and 1 already done. Left out: "Drop the old basket" (struck out); "Ask about VAT" (marked [?]); "Gift cards" (optional).',
    `# Fix plan

Keep prices in cents.

## High priority
- [x] Parse prices
- [« |x»] Round prices
  - [« |x»] Half goes up
- [« |x»] Show the café's total
- [ ] ~~Drop the old basket~~

## Low priority
- [« |x»] Log refunds
- [?] Ask about VAT

## Nice to have
- [ ] Gift cards
`,
  ),
  specKit: sample(
    "spec-kit",
    "specs/001-coupons/tasks.md",
    [
      "Add the coupons table",
      "[US1] Write the model",
      "[US1] Write the form",
      "[US1] Apply a coupon (depends on T001, T003)",
    ],
    "Found spec-kit tasks: 4 steps, and 1 already done.",
    `# Tasks: Coupons

**Input**: Design documents from \`/specs/001-coupons/\`

## Phase 1: Setup

- [X] T001 Create the folders
- [« |x»] T002 Add the coupons table

## Phase 2: User Story 1 (Priority: P1)

**Goal**: A shopper can use a coupon.

### Model and form (OPTIONAL - only if asked for)

- [« |x»] T003 [P] [US1] Write the model
- [« |x»] T004 [P] [US1] Write the form
- [« |x»] T005 [US1] Apply a coupon (depends on T001, T003)
`,
  ),
  kiro: sample(
    "kiro",
    ".kiro/specs/coupons/tasks.md",
    ["Store coupons", "Apply coupons", "Show the saving", "Tell the shopper"],
    "Found Kiro or OpenSpec tasks: 4 steps. Left out: 1.3 (optional).",
    `# Implementation Plan

- [« |x»] 1. Coupons
  - Codes ignore case
- [«-|x»] 1.1 Store coupons
  - _Requirements: 2.1_
- [« |x»] 1.2 Apply coupons
- [ ]* 1.3 Write a property test

- [« |x»] 2. Basket
  - [« |x»] 2.1 Show the saving
    - In green
- [« |x»] 3. Tell the shopper
`,
  ),
  openSpec: sample(
    "kiro",
    "openspec/changes/add-coupons/tasks.md",
    ["Apply coupons", "Describe coupons"],
    "Found Kiro or OpenSpec tasks: 2 steps, and 1 already done.",
    `## 1. Implementation
- [x] 1.1 Store coupons
- [« |x»] 1.2 Apply coupons

## 2. Documentation
- [« |x»] 2.1 Describe coupons
`,
  ),
  sections: sample(
    "task-sections",
    "docs/plans/prices.md",
    ["Parse prices", "Format prices"],
    'Found a plan of task sections: 2 steps, and 1 already done. Left out: "Prices survive a round trip" (in no task).',
    `# Prices

## Success criteria
- [ ] Prices survive a round trip

## Steps

### Task 1: Add the module
- [x] Create it

### Task 2: Parse prices
- [« |x»] **Step 1: Write a failing test**

Expect "1.50" to give 150.

\`\`\`md
### Task 9: Only an example
- [ ] Not a box
\`\`\`

- [« |x»] **Step 2: Make it pass**

### Task 2.5: Format prices
- [x] Choose a symbol
- [« |x»] Print it
`,
  ),
  prd: sample(
    "prd",
    "prd.json",
    ["Store coupons", "Apply coupons", "List coupons"],
    "Found a prd.json: 3 steps, and 1 already done.",
    `{
  "project": "Shop",
  "description": "Coupons for the basket",
  "userStories": [
    { "id": "US-1", "title": "Add the table", "priority": 1, "passes": true },
    { "id": "US-2", "title": "List coupons", "priority": 4, "passes": «false|true» },
    {
      "id": "US-3",
      "title": "Apply coupons",
      "description": "As a shopper, I pay less.",
      "acceptanceCriteria": ["The total falls", "It never goes below 0"],
      "dependsOn": ["US-1", "US-4"],
      "priority": 2,
      "passes": «false|true»,
      "notes": ""
    },
    {«|
      "passes": true,»
      "id": "US-4",
      "title": "Store coupons",
      "priority": 3
    }
  ]
}
`,
  ),
  taskMaster: sample(
    "task-master",
    ".taskmaster/tasks/tasks.json",
    ["Store coupons", "Apply coupons"],
    'Found task-master tasks: 2 steps, and 1 already done. Left out: 4 (deferred); 5 (needs 4); "the tag next" (only master is read).',
    `{
  "next": { "tasks": [{ "id": 1, "title": "Gift cards", "status": "pending" }] },
  "master": {
    "tasks": [
      { "id": 1, "title": "Try a library", "status": "cancelled", "dependencies": [] },
      { "id": "2", "title": "Apply coupons", "status": "«pending|done»", "priority": "high", "dependencies": [1, "3.1"] },
      {
        "id": 3,
        "title": "Store coupons",
        "details": "One row for each code.",
        "testStrategy": "Save one and read it back.",
        "status": "«in-progress|done»",
        "priority": "low",
        "subtasks": [{ "id": 1, "title": "Add the table", "status": "«pending|done»", "dependencies": [] }]
      },
      { "id": 4, "title": "Expire coupons", "status": "deferred" },
      { "id": 5, "title": "Warn of expiry", "status": "pending", "dependencies": [4] }
    ],
    "metadata": { "description": "Coupons for the basket" }
  }
}
`,
  ),
  beads: sample(
    "beads",
    ".beads/issues.jsonl",
    ["Store coupons", "Apply coupons", "Announce coupons"],
    "Found beads issues: 3 steps, and 1 already done.",
    `{"id":"shop-1","title":"Coupons","description":"Codes ignore case.","status":"open","priority":1,"issue_type":"epic"}
{"id":"shop-2","title":"Announce coupons","status":"open","priority":0,"issue_type":"task","dependencies":[{"depends_on_id":"shop-1","type":"blocks"}]}
{"id":"shop-1.1","title":"Apply coupons","status":"open","priority":2,"issue_type":"task","dependencies":[{"depends_on_id":"shop-1","type":"parent-child"},{"depends_on_id":"shop-9","type":"related"}]}
{"id":"shop-1.2","title":"Store coupons","acceptance_criteria":"A code is unique.","status":"in_progress","priority":1,"issue_type":"task","dependencies":[{"depends_on_id":"shop-1","type":"parent-child"},{"depends_on_id":"shop-3","type":"blocks"}]}
{"id":"shop-3","title":"Add the table","status":"closed","priority":2,"issue_type":"chore"}
`,
  ),
} as const;

/** A bug report, whose boxes are no steps. */
export const ISSUE_SAMPLE = `### Before you file
- [x] I searched the open issues
### What happened?
The basket shows 0 after a coupon is removed.
### Acceptance criteria
- [ ] The old tests still pass
`;
