import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { getAll, runJob } from "../../api/client";
import type { DataObject, Join, JoinGraph, MemberJoin } from "../../api/schemas";
import { cardinalityMarks, lastPart, percent, sideText } from "../../format";
import { type Box, Diagram, type Line } from "../../parts/Diagram";
import { JoinFacts } from "../../parts/JoinFacts";
import { ResourceLink } from "../../parts/labels";
import { Badge, Button, Empty, Estimate, Notice } from "../../ui/basics";
import { ActionButton } from "../../ui/dialogs";
import { isSameJoin, membersOf, type Offer, offersFor, withJoin, withoutJoin } from "./draft";
import { Connect, ManualJoin } from "./joinDialogs";

const mostOffersDrawn = 10;
const matchings = {
  trim: "Ignore spaces around keys",
  fold_case: "Ignore letter case",
  ignore_leading_zeros: "Ignore leading zeros",
} as const;

function titleOf({ from, to }: MemberJoin): string {
  return [from, to].map(({ alias, columns }) => sideText({ resource: alias, columns })).join(" = ");
}

function OfferItem({
  offer: { join, other, multiplies },
  onInspect,
  onJoin,
}: {
  offer: Offer;
  onInspect: () => void;
  onJoin?: () => void;
}) {
  return (
    <li>
      <span className="grow">
        <button
          type="button"
          className="link wraps"
          aria-label={sideText(other)}
          onClick={onInspect}
        >
          {lastPart(other.resource)} <small>by {other.columns.join(", ")}</small>
        </button>
        <br />
        {join.stats && (
          <small>
            {other === join.to
              ? cardinalityMarks[join.stats.cardinality]
              : [...cardinalityMarks[join.stats.cardinality]].reverse().join("")}{" "}
            · <Estimate exact={join.stats.exact}>{percent(join.stats.overlap.from)}</Estimate>{" "}
            match{" "}
          </small>
        )}
        {multiplies && <Badge tone="medium">multiplies rows</Badge>}
      </span>
      {onJoin && (
        <Button aria-label={`Join ${sideText(other)}`} onClick={onJoin}>
          Join
        </Button>
      )}
    </li>
  );
}

function JoinSettings({
  join,
  onChange,
}: {
  join: MemberJoin;
  onChange: (join: MemberJoin) => void;
}) {
  return (
    <div className="stack tight">
      <label className="row">
        <input
          type="checkbox"
          checked={join.type === "left"}
          onChange={({ target }) => onChange({ ...join, type: target.checked ? "left" : "inner" })}
        />
        Keep rows without a match
      </label>
      {(Object.keys(matchings) as (keyof typeof matchings)[]).map((name) => (
        <label key={name} className="row">
          <input
            type="checkbox"
            checked={join[name] ?? false}
            onChange={({ target }) => onChange({ ...join, [name]: target.checked })}
          />
          {matchings[name]}
        </label>
      ))}
    </div>
  );
}

interface Props {
  graph: JoinGraph;
  /** The data object, while the graph is as it was saved. */
  saved?: DataObject;
  /** Absent for someone who may only look. */
  onChange?: (graph: JoinGraph) => void;
}

export function Canvas({ graph, saved, onChange }: Props) {
  const members = membersOf(graph);
  const [wantedFocus, setFocus] = useState("");
  const [picked, pick] = useState("");
  const focus = members.has(wantedFocus) ? wantedFocus : graph.base_alias;
  const ids = [...new Set(members.values())];
  const queries = useQueries({
    queries: ids.map((id) => ({
      queryKey: [`/resources/${id}/joins`, "all"],
      queryFn: () => getAll<Join>(`/resources/${id}/joins`),
    })),
  });
  const suggestionsOf = (id = "") => queries[ids.indexOf(id)]?.data ?? [];
  const offers = onChange ? offersFor(graph, focus, suggestionsOf(members.get(focus))) : [];
  const factsOf = (join: MemberJoin, position: number) =>
    saved?.joins[position] ??
    suggestionsOf(join.from.resource).find((each) => isSameJoin(join, each));
  const add = (join: MemberJoin) => {
    onChange?.(withJoin(graph, join));
    pick("");
  };

  const drawn = offers.slice(0, mostOffersDrawn);
  const boxes: Box[] = [
    ...[...members.keys()].map((alias) => ({
      id: `member ${alias}`,
      title: alias,
      note: alias === graph.base_alias ? "base" : undefined,
      look: alias === focus ? "focus" : "",
    })),
    ...drawn.map(({ other }, index) => ({
      id: `offer ${index}`,
      title: `+ ${lastPart(other.resource)}`,
      note: other.columns.join(", "),
      look: "offer",
    })),
  ];
  const lines: Line[] = [
    ...graph.joins.map((join, position) => {
      const stats = factsOf(join, position)?.stats;
      return {
        id: `join ${position}`,
        from: `member ${join.from.alias}`,
        to: `member ${join.to.alias}`,
        label: titleOf(join),
        cardinality: stats?.cardinality,
        look: stats?.effect?.multiplies ? "multiplies" : "accepted",
      };
    }),
    ...drawn.map(({ added, join }, index) => {
      const [from = "", to = ""] = [added.from, added.to].map(({ alias }) =>
        alias === focus ? `member ${focus}` : `offer ${index}`,
      );
      return {
        id: `offer ${index}`,
        from,
        to,
        label: `Suggested: ${titleOf(added)}`,
        cardinality: join.stats?.cardinality,
        look: "suggested",
      };
    }),
  ].map((line) => (line.id === picked ? { ...line, look: `${line.look} lit` } : line));
  const position = Number(picked.split(" ")[1]);
  const offer = picked.startsWith("offer") ? offers[position] : undefined;
  const join = picked.startsWith("join") ? graph.joins[position] : undefined;
  const facts = join && factsOf(join, position);
  const clickBox = (id: string) => {
    const clicked = id.startsWith("offer") && offers[Number(id.split(" ")[1])];
    if (clicked) return add(clicked.added);
    setFocus(id.slice("member ".length));
    pick("");
  };

  return (
    <div className="beside">
      <Diagram boxes={boxes} lines={lines} onBox={clickBox} onLine={pick} />
      <aside className="card panel stack" aria-label="Joins">
        {(offer ?? join) && (
          <div>
            <Button look="quiet" onClick={() => pick("")}>
              ← Back to {focus}
            </Button>
          </div>
        )}
        {offer && (
          <>
            <h2>{titleOf(offer.added)}</h2>
            <JoinFacts join={offer.join} />
            {offer.multiplies && (
              <Notice tone="warning">
                Each row of {focus} finds several, so sums over it would count rows more than once.
              </Notice>
            )}
            <Button look="primary" onClick={() => add(offer.added)}>
              Join
            </Button>
          </>
        )}
        {join && (
          <>
            <h2>{titleOf(join)}</h2>
            {facts ? (
              <JoinFacts join={facts} />
            ) : (
              <p className="muted">It is measured when you save.</p>
            )}
            {onChange && (
              <JoinSettings
                join={join}
                onChange={(changed) =>
                  onChange({ ...graph, joins: graph.joins.with(position, changed) })
                }
              />
            )}
            {onChange && (
              <div className="row">
                {saved && (
                  <ActionButton
                    action={() =>
                      runJob({ type: "refresh_join", resource: saved.id, join: position })
                    }
                  >
                    Refresh its statistics
                  </ActionButton>
                )}
                <Button
                  onClick={() => {
                    onChange(withoutJoin(graph, position));
                    pick("");
                  }}
                >
                  Remove
                </Button>
              </div>
            )}
          </>
        )}
        {!offer && !join && (
          <>
            <h2>
              <ResourceLink to={{ id: members.get(focus) ?? "", name: focus }} />
            </h2>
            {onChange && (
              <div>
                <h3>Suggested joins</h3>
                {offers.length === 0 && (
                  <Empty title="No more for this table">
                    <p>Click another member to see its own.</p>
                  </Empty>
                )}
                <ul className="list">
                  {offers.slice(0, 100).map((each, index) => (
                    <OfferItem
                      key={index}
                      offer={each}
                      onInspect={() => pick(`offer ${index}`)}
                      onJoin={() => add(each.added)}
                    />
                  ))}
                </ul>
              </div>
            )}
            {onChange && (
              <div className="row wrap">
                <ManualJoin graph={graph} alias={focus} onAdd={add} />
                <Connect graph={graph} onChange={onChange} />
              </div>
            )}
            {graph.joins.length > 0 && (
              <div>
                <h3>Joins of the data object</h3>
                {graph.joins.map((each, index) => (
                  <button
                    key={index}
                    type="button"
                    className="choice wraps"
                    onClick={() => pick(`join ${index}`)}
                  >
                    {titleOf(each)}
                  </button>
                ))}
              </div>
            )}
          </>
        )}
      </aside>
    </div>
  );
}
