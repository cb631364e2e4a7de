import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { getAll } from "../../api/client";
import type { DataObject, Join, JoinGraph, MemberJoin } from "../../api/schemas";
import { lastPart } from "../../format";
import { type Box, Diagram, type Line } from "../../parts/Diagram";
import { Button } from "../../ui/basics";
import {
  isSameJoin,
  type Measured,
  membersOf,
  type Offer,
  offersFor,
  titleOf,
  withJoin,
} from "./draft";
import { JoinPanel, MemberPanel, OfferPanel } from "./panels";

const mostOffersDrawn = 10;

/** `facts` has an entry for each join of the graph. */
function drawingOf(
  graph: JoinGraph,
  facts: (Measured | undefined)[],
  offers: Offer[],
  focus: string,
  picked: string,
): { boxes: Box[]; lines: Line[] } {
  const drawn = offers.slice(0, mostOffersDrawn);
  const boxes: Box[] = [
    ...[...membersOf(graph).keys()].map((alias) => ({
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
      const stats = facts[position]?.stats;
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
  return { boxes, lines };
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

  const facts = graph.joins.map(factsOf);
  const { boxes, lines } = drawingOf(graph, facts, offers, focus, picked);
  const position = Number(picked.split(" ")[1]);
  const offer = picked.startsWith("offer") ? offers[position] : undefined;
  const join = picked.startsWith("join") ? graph.joins[position] : undefined;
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
        {offer && <OfferPanel offer={offer} focus={focus} onJoin={() => add(offer.added)} />}
        {join && (
          <JoinPanel
            graph={graph}
            join={join}
            position={position}
            facts={facts[position]}
            saved={saved}
            onChange={onChange}
            onRemoved={() => pick("")}
          />
        )}
        {!offer && !join && (
          <MemberPanel
            graph={graph}
            focus={focus}
            offers={offers}
            onChange={onChange}
            onAdd={add}
            onPick={pick}
          />
        )}
      </aside>
    </div>
  );
}
