import { runJob } from "../../api/client";
import type { DataObject, JoinGraph, MemberJoin } from "../../api/schemas";
import { cardinalityMarks, lastPart, percent, sideText } from "../../format";
import { JoinFacts } from "../../parts/JoinFacts";
import { ResourceLink } from "../../parts/labels";
import { Badge, Button, Empty, Estimate, Notice } from "../../ui/basics";
import { ActionButton } from "../../ui/dialogs";
import { type Measured, membersOf, type Offer, titleOf, withoutJoin } from "./draft";
import { Connect, ManualJoin } from "./joinDialogs";

const matchings = {
  trim: "Ignore spaces around keys",
  fold_case: "Ignore letter case",
  ignore_leading_zeros: "Ignore leading zeros",
} as const;

function OfferItem({
  offer: { join, other, multiplies },
  onInspect,
  onJoin,
}: {
  offer: Offer;
  onInspect: () => void;
  onJoin: () => void;
}) {
  return (
    <li>
      <span className="grow">
        <button type="button" className="link wraps" title={sideText(other)} onClick={onInspect}>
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

      <Button aria-label={`Join ${sideText(other)}`} onClick={onJoin}>
        Join
      </Button>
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

export function OfferPanel({
  offer,
  focus,
  onJoin,
}: {
  offer: Offer;
  focus: string;
  onJoin: () => void;
}) {
  return (
    <>
      <h2>{titleOf(offer.added)}</h2>
      <JoinFacts join={offer.join} />
      {offer.multiplies && (
        <Notice tone="warning">
          Each row of {focus} finds several, so sums over it would count rows more than once.
        </Notice>
      )}
      <Button look="primary" onClick={onJoin}>
        Join
      </Button>
    </>
  );
}

interface JoinPanelProps {
  graph: JoinGraph;
  join: MemberJoin;
  position: number;
  facts?: Measured;
  saved?: DataObject;
  onChange?: (graph: JoinGraph) => void;
  onRemoved: () => void;
}

export function JoinPanel({
  graph,
  join,
  position,
  facts,
  saved,
  onChange,
  onRemoved,
}: JoinPanelProps) {
  return (
    <>
      <h2>{titleOf(join)}</h2>
      {facts ? <JoinFacts join={facts} /> : <p className="muted">It is measured when you save.</p>}
      {onChange && (
        <JoinSettings
          join={join}
          onChange={(changed) => onChange({ ...graph, joins: graph.joins.with(position, changed) })}
        />
      )}
      {onChange && (
        <div className="row">
          {saved && (
            <ActionButton
              action={() => runJob({ type: "refresh_join", resource: saved.id, join: position })}
            >
              Refresh its statistics
            </ActionButton>
          )}
          <Button
            onClick={() => {
              onChange(withoutJoin(graph, position));
              onRemoved();
            }}
          >
            Remove
          </Button>
        </div>
      )}
    </>
  );
}

interface MemberPanelProps {
  graph: JoinGraph;
  focus: string;
  offers: Offer[];
  onChange?: (graph: JoinGraph) => void;
  onAdd: (join: MemberJoin) => void;
  /** Gets the id of a line in the drawing. */
  onPick: (id: string) => void;
}

export function MemberPanel({ graph, focus, offers, onChange, onAdd, onPick }: MemberPanelProps) {
  return (
    <>
      <h2>
        <ResourceLink to={{ id: membersOf(graph).get(focus) ?? "", name: focus }} />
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
                onInspect={() => onPick(`offer ${index}`)}
                onJoin={() => onAdd(each.added)}
              />
            ))}
          </ul>
        </div>
      )}
      {onChange && (
        <div className="row wrap">
          <ManualJoin graph={graph} alias={focus} onAdd={onAdd} />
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
              onClick={() => onPick(`join ${index}`)}
            >
              {titleOf(each)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
