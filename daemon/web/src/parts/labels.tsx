import { BadgeCheck, Lock } from "lucide-react";
import { Link } from "wouter";
import { send } from "../api/client";
import { useAll } from "../api/hooks";
import type { AccessRequest, ListedResource, Reference, Resource, TagLabel } from "../api/schemas";
import { count, words } from "../format";
import { Badge } from "../ui/basics";
import { FormButton } from "../ui/dialogs";

export function ResourceLink({ to }: { to: Pick<Reference, "id" | "name"> }) {
  return (
    <Link href={`/resources/${to.id}`} title={to.name}>
      {to.name}
    </Link>
  );
}

export function TagBadge({ tag }: { tag: TagLabel }) {
  return (
    <Badge
      tone={`${tag.sensitivity} ${tag.state}`}
      title={`${tag.state}; sensitivity: ${tag.sensitivity}`}
    >
      {words(tag.name)}
    </Badge>
  );
}

export function ResourceBadges({ resource }: { resource: Resource }) {
  return (
    <>
      {resource.standing === "certified" && (
        <Badge tone="good">
          <BadgeCheck /> certified
        </Badge>
      )}
      {resource.standing === "deprecated" && <Badge tone="medium">deprecated</Badge>}
      {resource.status !== "ok" && (
        <Badge tone={resource.status === "pending" ? "" : "high"}>{resource.status}</Badge>
      )}
      {resource.sensitivity !== "none" && (
        <Badge tone={resource.sensitivity}>{resource.sensitivity} sensitivity</Badge>
      )}
    </>
  );
}

export function LockMark() {
  return (
    <Lock className="muted" role="img" aria-hidden={false} aria-label="Needs access to the data" />
  );
}

export function rowsCell({ rows }: ListedResource) {
  return rows === undefined ? <LockMark /> : rows !== null && count(rows);
}

/** Stands where figures would be. */
export function Locked({ id }: { id: string }) {
  const requests = useAll<AccessRequest>("/access-requests?state=pending");
  return (
    <div className="empty">
      <Lock />
      <strong>The data is closed to you</strong>
      <p>You can see its names, types and tags. Figures and rows need access to the data.</p>
      {requests.data?.some((each) => each.resource === id) ? (
        <Badge tone="low">Access requested</Badge>
      ) : (
        <FormButton
          label="Request access"
          title="Request access"
          look="primary"
          submit="Send request"
          fields={[
            { name: "reason", label: "What do you need it for?", kind: "lines", required: true },
          ]}
          action={({ reason }) => send("POST", "/access-requests", { resource: id, reason })}
        />
      )}
    </div>
  );
}
