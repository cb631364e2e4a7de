import { useState } from "react";
import { send, withQuery } from "../../api/client";
import { useIsAtLeast, useNames, useParameters } from "../../api/hooks";
import type { AccessRequest, AuditEntry, Place, Role, Token, User } from "../../api/schemas";
import { time } from "../../format";
import { ResourceLink } from "../../parts/labels";
import { Badge, Select } from "../../ui/basics";
import {
  ActionButton,
  CloseRow,
  type Field,
  filled,
  FormButton,
  lines,
  Modal,
  nameField,
  type Values,
} from "../../ui/dialogs";
import { Collection, text } from "./Collection";

export function Users() {
  const roles = useNames("/roles");
  return (
    <Collection<User>
      noun="user"
      path="/users"
      idOf={({ name }) => name}
      editMethod="PATCH"
      warning="Their tokens and sessions end too."
      bodyOf={(values) => ({
        ...values,
        password: values.password || undefined,
        roles: lines(values.roles),
        disabled: values.disabled === "yes",
      })}
      columns={[
        text("Name", ({ name }) => name),
        text("Roles", (user) => user.roles.join(", "), "2fr"),
        text("Native identity", (user) => user.native_identity),
        {
          title: "State",
          width: "7rem",
          cell: ({ disabled }) => (
            <Badge tone={disabled ? "medium" : "good"}>{disabled ? "disabled" : "active"}</Badge>
          ),
        },
      ]}
      fields={(user) => [
        nameField,
        {
          name: "roles",
          label: "Roles",
          kind: "lines",
          value: user?.roles.join("\n"),
          hint: `One on each line, of: ${roles.slice(0, 20).join(", ")}`,
        },
        {
          name: "password",
          label: "New password",
          kind: "password",
          hint: "At least 12 characters.",
        },
        {
          name: "native_identity",
          label: "Native identity",
          value: user?.native_identity,
          hint: "An account whose own permissions must allow the data too.",
        },
        {
          name: "disabled",
          label: "Disabled",
          options: ["no", "yes"],
          value: user?.disabled ? "yes" : "no",
        },
      ]}
    />
  );
}

function placesText(places: Place[] | undefined, separator = "\n"): string {
  return (places ?? []).map((place) => Object.entries(place).flat().join(" ")).join(separator);
}

function placesFrom(written: string | undefined): Place[] {
  return lines(written).map((line) => {
    const [kind = "", ...name] = line.split(" ");
    return { [kind]: name.join(" ") };
  });
}

function roleFields(role?: Role): Field[] {
  return [
    nameField,
    {
      name: "kind",
      label: "Kind",
      options: ["guest", "analyst", "steward", "administrator"],
      value: role?.kind,
    },
    {
      name: "read_level",
      label: "Read level",
      options: ["NATIVE", "METADATA"],
      value: role?.read_level,
      hint: "METADATA shows the names of what is closed. NATIVE hides it.",
    },
    {
      name: "data",
      label: "Data that is open",
      kind: "lines",
      value: placesText(role?.data),
      hint: "On each line: source NAME, folder NAME or resource ID.",
    },
    {
      name: "deny",
      label: "Data that is denied",
      kind: "lines",
      value: placesText(role?.deny),
      hint: "Likewise, or tag NAME, or sensitivity high.",
    },
    {
      name: "scope",
      label: "Scope",
      kind: "lines",
      value: placesText(role?.scope),
      hint: "Sources or folders. Empty for everywhere.",
    },
    {
      name: "write",
      label: "May create views in",
      kind: "lines",
      value: placesText(role?.write),
      hint: "On each line: source NAME.",
    },
    {
      name: "valid_only",
      label: "It counts",
      options: ["everywhere", "only through valid tables"],
      value: role?.valid_only ? "only through valid tables" : "everywhere",
    },
    {
      name: "tag_domains",
      label: "Tag domains",
      kind: "lines",
      value: role?.tag_domains?.join("\n"),
      hint: "Empty for all.",
    },
  ];
}

function roleFrom(values: Values, before?: Role): object {
  // A scope that names nothing must not turn into everywhere.
  const scope = values.scope?.trim()
    ? placesFrom(values.scope)
    : before?.scope?.length === 0
      ? []
      : undefined;
  return {
    ...values,
    scope,
    data: placesFrom(values.data),
    deny: placesFrom(values.deny),
    write: placesFrom(values.write),
    tag_domains: lines(values.tag_domains),
    valid_only: values.valid_only !== "everywhere",
  };
}

export function Roles() {
  return (
    <Collection<Role>
      noun="role"
      path="/roles"
      idOf={({ name }) => name}
      fields={roleFields}
      bodyOf={roleFrom}
      columns={[
        text("Name", ({ name }) => name),
        text("Kind", ({ kind }) => kind, "8rem"),
        text("Read level", (role) => role.read_level, "7.5rem"),
        text("Open", ({ data }) => placesText(data, ", "), "2fr"),
        text("Denied", ({ deny }) => placesText(deny, ", ")),
      ]}
    />
  );
}

export function Tokens() {
  const [secret, setSecret] = useState<string>();
  const isAdministrator = useIsAtLeast("administrator");
  const close = () => setSecret(undefined);
  return (
    <Collection<Token>
      noun="token"
      path="/tokens"
      idOf={({ id }) => id}
      warning="Whatever uses it stops working at once."
      onAdded={({ token }) => setSecret(token)}
      bodyOf={({ days, ...values }) => ({
        ...filled(values),
        expires_in_seconds: days ? 86_400 * Number(days) : undefined,
      })}
      columns={[
        text("User", ({ user }) => user),
        text("Label", ({ label, session }) => (session ? "A browser's session" : label)),
        text("Made", (token) => time(token.created_at)),
        text("Expires", (token) => time(token.expires_at) || "never"),
      ]}
      fields={() => [
        ...(isAdministrator ? [{ name: "user", label: "User", hint: "Empty for yourself." }] : []),
        { name: "label", label: "Label" },
        { name: "days", label: "Days that it lasts", kind: "number", value: "90" },
      ]}
    >
      <FormButton
        label="Change my password"
        title="Change my password"
        submit="Change"
        action={(values) => send("PUT", "/me/password", values)}
        fields={[
          { name: "old", label: "Present password", kind: "password", required: true },
          { name: "new", label: "New password", kind: "password", required: true },
        ]}
      />
      {secret && (
        <Modal title="Copy the token now" onClose={close}>
          <p>It is not shown again.</p>
          <pre>{secret}</pre>
          <CloseRow />
        </Modal>
      )}
    </Collection>
  );
}

export function Requests() {
  const mayDecide = useIsAtLeast("steward");
  const decide = (request: AccessRequest, state: string) => () =>
    send("PATCH", `/access-requests/${request.id}`, { state });
  const tones = { pending: "low", granted: "good", declined: "medium" };
  return (
    <Collection<AccessRequest>
      noun="access request"
      path="/access-requests"
      columns={[
        text("User", ({ user }) => user, "9rem"),
        {
          title: "Resource",
          cell: (request) => (
            <ResourceLink to={{ id: request.resource, name: request.resource_name }} />
          ),
        },
        text("Reason", ({ reason }) => reason, "2fr"),
        {
          title: "State",
          width: "7rem",
          cell: ({ state }) => <Badge tone={tones[state]}>{state}</Badge>,
        },
      ]}
      actions={
        mayDecide
          ? (request) =>
              request.state === "pending" && (
                <>
                  <ActionButton look="quiet" action={decide(request, "granted")}>
                    Grant
                  </ActionButton>
                  <ActionButton look="quiet" action={decide(request, "declined")}>
                    Decline
                  </ActionButton>
                </>
              )
          : undefined
      }
    />
  );
}

export function Audit() {
  const [{ kind = "", user = "" }, change] = useParameters();
  const users = useNames("/users");
  return (
    <Collection<AuditEntry>
      noun="entry"
      path={withQuery("/audit", { kind, user })}
      columns={[
        text("Time", (entry) => time(entry.time), "12rem"),
        text("Kind", (entry) => entry.kind, "6rem"),
        text("User", (entry) => entry.user, "8rem"),
        text("Action", ({ action }) => action),
        text("Detail", ({ detail }) => detail),
      ]}
    >
      <Select
        label="Kind"
        none="Any kind"
        options={["change", "denial", "read"]}
        value={kind}
        onChange={({ target }) => change({ kind: target.value })}
      />
      <Select
        label="User"
        none="Any user"
        options={users}
        value={user}
        onChange={({ target }) => change({ user: target.value })}
      />
    </Collection>
  );
}
