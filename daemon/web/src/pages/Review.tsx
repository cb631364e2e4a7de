import { useEffect, useState } from "react";
import { Link } from "wouter";
import { type List, send, withQuery } from "../api/client";
import { useChange, useGet } from "../api/hooks";
import type { ReviewState, Suggestion } from "../api/schemas";
import { counted, percent, sideText } from "../format";
import { decideJoin } from "../parts/JoinFacts";
import { TagBadge } from "../parts/labels";
import { Answer, Badge, Button, Card, Empty, Failure, PageHead } from "../ui/basics";
import { Grid, type GridColumn } from "../ui/Grid";

function keyOf({ tag, join }: Suggestion): string {
  return JSON.stringify([tag?.resource.id, tag?.column, tag?.name, join?.id]);
}

function decide({ tag, join }: Suggestion, state: ReviewState): Promise<unknown> {
  return join
    ? decideJoin(join, state)
    : send("PATCH", `/resources/${tag?.resource.id}/columns`, {
        column: tag?.column,
        tags: [{ name: tag?.name, state }],
      });
}

function subjectOf({ tag, join }: Suggestion): string {
  return tag
    ? `${tag.resource.name}.${tag.column}`
    : join
      ? `${sideText(join.from)} → ${sideText(join.to)}`
      : "";
}

function placeOf({ tag, join }: Suggestion): string {
  return tag
    ? withQuery(`/resources/${tag.resource.id}`, { column: tag.column })
    : withQuery("/map", { around: join?.from.resource_id, join: join?.id, overlaps: "yes" });
}

function reasonOf({ tag, join }: Suggestion): string {
  return tag?.reason ?? join?.evidence?.join("; ") ?? "";
}

const details: GridColumn<Suggestion>[] = [
  {
    title: "About",
    width: "minmax(12rem, 1.3fr)",
    cell: (each) => (
      <Link href={placeOf(each)} title={subjectOf(each)}>
        {subjectOf(each)}
      </Link>
    ),
  },
  {
    title: "Suggestion",
    width: "9.5rem",
    cell: ({ tag, join }) =>
      tag ? (
        <TagBadge tag={tag} />
      ) : (
        <Badge tone="suggested">{join?.kind === "foreign_key" ? "foreign key" : "overlap"}</Badge>
      ),
  },
  {
    title: "Confidence",
    width: "6.5rem",
    isNumber: true,
    cell: ({ tag, join }) => percent(tag?.confidence ?? join?.confidence ?? 0),
  },
  {
    title: "Why",
    cell: (each) => (
      <span className="clip muted" title={reasonOf(each)}>
        {reasonOf(each)}
      </span>
    ),
  },
];

function toggled(marked: Set<string>, each?: Suggestion): Set<string> {
  const next = new Set(marked);
  if (each && !next.delete(keyOf(each))) next.add(keyOf(each));
  return next;
}

function ticks(
  items: Suggestion[],
  marked: Set<string>,
  setMarked: (marked: Set<string>) => void,
): GridColumn<Suggestion> {
  return {
    title: "Chosen",
    width: "2.5rem",
    head: (
      <input
        type="checkbox"
        aria-label="Choose all"
        checked={items.every((each) => marked.has(keyOf(each)))}
        onChange={({ target }) => setMarked(new Set(target.checked ? items.map(keyOf) : []))}
      />
    ),
    cell: (each) => (
      <input
        type="checkbox"
        aria-label={`Choose ${subjectOf(each)}`}
        checked={marked.has(keyOf(each))}
        onChange={() => setMarked(toggled(marked, each))}
      />
    ),
  };
}

function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action =
        event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [actions]);
}

export function Review() {
  const query = useGet<List<Suggestion>>("/suggestions?limit=500");
  const items = query.data?.items ?? [];
  const [wanted, setCurrent] = useState(0);
  const [marked, setMarked] = useState(new Set<string>());
  const [steps, setSteps] = useState<Suggestion[][]>([]);
  const current = Math.min(wanted, items.length - 1);
  const ticked = items.filter((each) => marked.has(keyOf(each)));
  const chosen = ticked.length > 0 ? ticked : items.slice(current, current + 1);

  // One after another, so that those which were made before a refusal can be undone.
  const change = useChange(async (state: ReviewState) => {
    const done: Suggestion[] = [];
    try {
      for (const each of state === "suggested" ? (steps.at(-1) ?? []) : chosen)
        done.push(await decide(each, state).then(() => each));
    } finally {
      if (done.length > 0) setSteps(state === "suggested" ? steps.slice(0, -1) : [...steps, done]);
      setMarked(new Set());
    }
  });
  const act = (state: ReviewState) => () => !change.isPending && change.mutate(state);
  const [down, up] = [() => setCurrent(current + 1), () => setCurrent(Math.max(0, current - 1))];
  useKeys({
    j: down,
    k: up,
    ArrowDown: down,
    ArrowUp: up,
    x: () => setMarked(toggled(marked, items[current])),
    a: act("accepted"),
    r: act("rejected"),
    u: act("suggested"),
  });
  const many = ticked.length > 1 ? ` ${ticked.length}` : "";
  return (
    <div className="page fills">
      <PageHead
        title="Review"
        badges={
          <span className="muted" role="status">
            {items.length === 500 && "The first "}
            {counted(items.length, "suggestion")}
          </span>
        }
      >
        <Button disabled={steps.length === 0} onClick={act("suggested")}>
          Undo
        </Button>
        <Button disabled={chosen.length === 0} onClick={act("rejected")}>
          Reject{many}
        </Button>
        <Button
          look="primary"
          disabled={chosen.length === 0}
          aria-busy={change.isPending}
          onClick={act("accepted")}
        >
          Accept{many}
        </Button>
      </PageHead>
      <p className="muted">
        <kbd>j</kbd> <kbd>k</kbd> move · <kbd>x</kbd> choose · <kbd>a</kbd> accept · <kbd>r</kbd>{" "}
        reject · <kbd>u</kbd> undo
      </p>
      <Failure error={change.error} />
      <Answer query={query}>
        {() =>
          items.length === 0 ? (
            <Card>
              <Empty title="Nothing waits for a decision" />
            </Card>
          ) : (
            <Grid
              label="Suggestions"
              items={items}
              columns={[ticks(items, marked, setMarked), ...details]}
              current={current}
              onRowClick={(_each, index) => setCurrent(index)}
            />
          )
        }
      </Answer>
    </div>
  );
}
