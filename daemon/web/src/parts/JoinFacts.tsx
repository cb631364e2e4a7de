import { send } from "../api/client";
import { useIsAtLeast } from "../api/hooks";
import type { Join, JoinStats, ReviewState } from "../api/schemas";
import { cardinalityMarks, count, counted, lastPart, percent, words } from "../format";
import { Badge, Bar, Estimate, Facts, Notice } from "../ui/basics";
import { ActionButton } from "../ui/dialogs";
import { LockMark } from "./labels";

/** How a join is drawn and labelled. */
export function standingOf(join: Join): string {
  return join.origin === "declared" && join.state !== "rejected"
    ? "declared"
    : (join.state ?? "closed");
}

export function JoinBadge({ join }: { join: Join }) {
  const standing = standingOf(join);
  if (standing === "closed") return <LockMark />;
  return (
    <Badge tone={standing === "suggested" || standing === "rejected" ? standing : "good"}>
      {join.origin === "manual" ? "manual" : standing}
    </Badge>
  );
}

export function decideJoin(join: Join, state: ReviewState): Promise<unknown> {
  return send("PATCH", `/joins/${join.id}`, { state });
}

export function JoinDecision({ join }: { join: Join }) {
  if (!useIsAtLeast("analyst") || !join.id || join.origin !== "inferred") return null;
  return (
    <div className="row">
      {join.state === "suggested" ? (
        <>
          <ActionButton action={() => decideJoin(join, "accepted")}>Accept</ActionButton>
          <ActionButton action={() => decideJoin(join, "rejected")}>Reject</ActionButton>
        </>
      ) : (
        <ActionButton action={() => decideJoin(join, "suggested")}>Undo decision</ActionButton>
      )}
    </div>
  );
}

function Figures({ join, stats }: { join: Join; stats: JoinStats }) {
  const orphans = stats.from?.orphans.value ?? stats.orphans;
  const marked = (text: string) => <Estimate exact={stats.exact}>{text}</Estimate>;
  return (
    <>
      {(["from", "to"] as const).map((side) => (
        <div key={side} className="share">
          <span>Keys of {join[side].alias ?? lastPart(join[side].resource)} that match</span>
          <strong>{marked(percent(stats.overlap[side]))}</strong>
          <Bar share={stats.overlap[side]} />
        </div>
      ))}
      <Facts
        of={{
          Cardinality: cardinalityMarks[stats.cardinality],
          "Orphan rows": orphans !== undefined && marked(count(orphans)),
          "Joined rows": stats.result_rows && (
            <Estimate exact={stats.result_rows.exact}>{count(stats.result_rows.value)}</Estimate>
          ),
          Confidence: join.origin === "inferred" && percent(join.confidence ?? 0),
        }}
      />
      <JoinEffects stats={stats} />
    </>
  );
}

function JoinEffects({ stats: { effect } }: { stats: JoinStats }) {
  return (
    <>
      {effect?.multiplies && (
        <Notice tone="warning">
          This join multiplies rows, from {count(effect.rows_before)} to {count(effect.rows_after)}.
          Sums count some rows more than once.
        </Notice>
      )}
      {effect && effect.base_rows_dropped > 0 && (
        <Notice>
          It drops {counted(effect.base_rows_dropped, "row")} of the base. A left join would keep
          them.
        </Notice>
      )}
    </>
  );
}

export function JoinFacts({ join }: { join: Join }) {
  if (!join.state) return <Notice>Its figures need access to the data of both sides.</Notice>;
  return (
    <div className="stack">
      <div className="row">
        <JoinBadge join={join} />
        {join.origin !== "manual" && <span className="muted">{words(join.kind ?? "")}</span>}
      </div>
      {join.stats ? (
        <Figures join={join} stats={join.stats} />
      ) : (
        <p className="muted">Not measured yet.</p>
      )}
      {join.evidence && join.evidence.length > 0 && (
        <div>
          <h3>Evidence</h3>
          <ul className="reasons">
            {join.evidence.map((reason) => (
              <li key={reason}>{reason}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
