import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import { request, runJob, send } from "../../api/client";
import { useGet, useIsAtLeast, useParameters } from "../../api/hooks";
import type { DataObject, JoinGraph, Profile, ResourceDetails } from "../../api/schemas";
import { counted } from "../../format";
import { ResourceBadges } from "../../parts/labels";
import { ResourcePicker } from "../../parts/ResourcePicker";
import { Answer, Button, Card, Empty, Notice, PageHead, Tabs } from "../../ui/basics";
import { ActionButton, type Field, FormButton, nameField, type Values } from "../../ui/dialogs";
import { Canvas } from "./Canvas";
import { freeAlias } from "./draft";
import { Connect } from "./joinDialogs";
import { ViewTab } from "./ViewTab";

const objectName: Field = { ...nameField, hint: "Its views are called so too." };

function profile(object: DataObject, incremental = true): Promise<unknown> {
  return object.access === "data"
    ? runJob({ type: "profile", resource: object.id, incremental })
    : Promise.resolve();
}

/** Makes a data object, profiles it and goes there. If the profile fails, its page says why. */
function useCreate(): (path: string, body: object) => Promise<void> {
  const [, navigate] = useLocation();
  return async (path, body) => {
    const object = await send<DataObject>("POST", path, body);
    await profile(object).catch(() => undefined);
    navigate(`/objects/${object.id}`);
  };
}

function useWarningOnLeaving(hasChanges: boolean): void {
  useEffect(() => {
    const warn = (event: Event) => hasChanges && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasChanges]);
}

function NewObject() {
  const [parameters, change] = useParameters();
  const base = useGet<ResourceDetails>(
    parameters.base ? `/resources/${parameters.base}` : null,
  ).data;
  const [edited, setEdited] = useState<JoinGraph>();
  const graph =
    edited ?? (base && { base: base.id, base_alias: freeAlias(null, base.name), joins: [] });
  const create = useCreate();
  useWarningOnLeaving(edited !== undefined);
  return (
    <>
      <PageHead title="New data object" above={<Link href="/objects">Data objects</Link>}>
        {graph && (
          <FormButton
            label="Save"
            look="primary"
            title="Save the data object"
            submit="Save and profile"
            fields={[objectName, { name: "description", label: "Description", kind: "lines" }]}
            action={(values) => create("/data-objects", { ...values, ...graph })}
          />
        )}
      </PageHead>
      {graph ? (
        <Canvas graph={graph} onChange={setEdited} />
      ) : (
        <Card>
          <Empty title="Start from the table whose rows you want">
            <ResourcePicker label="Find a table" onPick={({ id }) => change({ base: id })} />
            <p>Or name several, and have their joins found.</p>
            <Connect graph={null} onChange={setEdited} />
          </Empty>
        </Card>
      )}
    </>
  );
}

function Concerns({ object }: { object: DataObject }) {
  const multiplying = object.joins.filter((join) => join.stats?.effect?.multiplies);
  if (object.error) return <Notice tone="error">It could not be profiled: {object.error}</Notice>;
  if (object.stale)
    return (
      <Notice tone="warning">
        Its profile is out of date. Profile it to get its rows and its view.
      </Notice>
    );
  return (
    multiplying.length > 0 && (
      <Notice tone="warning">
        Rows are multiplied by the join of{" "}
        {multiplying.map(({ from, to }) => `${from.alias} and ${to.alias}`).join(", and of ")}. Sums
        over the other side count some rows more than once.
      </Notice>
    )
  );
}

function ObjectActions({
  object,
  version,
  onRename,
}: {
  object: DataObject;
  version: string;
  onRename: (values: Values) => Promise<unknown>;
}) {
  const [, navigate] = useLocation();
  const create = useCreate();
  const path = `/data-objects/${object.id}`;
  const remove = () =>
    send("DELETE", path, undefined, { "If-Match": version }).then(() => navigate("/objects"));
  return (
    <>
      <FormButton
        label="Delete"
        look="quiet"
        title={`Delete ${object.name}?`}
        submit="Delete"
        isDanger
        action={remove}
      >
        <p>Its members, and views that were made from it, stay as they are.</p>
      </FormButton>
      <FormButton
        label="Rename"
        title="Rename"
        submit="Save"
        fields={[{ ...objectName, value: object.name }]}
        action={onRename}
      />
      <FormButton
        label="Use as a template"
        title="A new data object like this one"
        submit="Create"
        fields={[objectName]}
        action={(values: Values) => create(`${path}/copy`, values)}
      />
      {object.access === "data" && (
        <>
          <ActionButton action={() => profile(object)}>Profile changes</ActionButton>
          <ActionButton action={() => profile(object, false)}>Profile in full</ActionButton>
        </>
      )}
    </>
  );
}

function SavedObject({
  object,
  version,
  tab,
}: {
  object: DataObject;
  version: string;
  tab?: string;
}) {
  const mayEdit = useIsAtLeast("analyst");
  // Changes are saved against the version that they began from.
  const [edited, setEdited] = useState<{ graph: JoinGraph; version: string }>();
  useWarningOnLeaving(edited !== undefined);
  const rows = useGet<Profile>(object.access === "data" ? `/resources/${object.id}/profile` : null)
    .data?.rows;
  const { base, base_alias, joins } = object.definition;
  const path = `/data-objects/${object.id}`;
  const patch = (changes: object, expected = version) =>
    send<DataObject>("PATCH", path, changes, { "If-Match": expected });
  const save = async () => {
    const saved = await patch(edited?.graph ?? {}, edited?.version);
    setEdited(undefined);
    await profile(saved);
  };
  const actions = edited ? (
    <>
      <Button onClick={() => setEdited(undefined)}>Discard changes</Button>
      <ActionButton look="primary" action={save}>
        Save and profile
      </ActionButton>
    </>
  ) : (
    <ObjectActions object={object} version={version} onRename={patch} />
  );
  return (
    <>
      <PageHead
        title={object.name}
        above={<Link href="/objects">Data objects</Link>}
        badges={
          <>
            <ResourceBadges resource={object} />
            {rows !== undefined && <span className="muted">{counted(rows, "row")}</span>}
          </>
        }
      >
        {mayEdit && actions}
      </PageHead>
      {!edited && <Concerns object={object} />}
      <Tabs
        links={[
          ["Joins", `/objects/${object.id}`],
          ["View and export", `/objects/${object.id}/view`],
          ["Profile", `/resources/${object.id}`],
        ]}
      />
      {tab === "view" ? (
        <ViewTab object={object} save={(fields) => patch({ fields })} />
      ) : (
        <Canvas
          graph={edited?.graph ?? { base, base_alias, joins }}
          saved={edited ? undefined : object}
          onChange={
            mayEdit
              ? (graph) => setEdited({ graph, version: edited?.version ?? version })
              : undefined
          }
        />
      )}
    </>
  );
}

export default function Builder({ id, tab }: { id: string; tab?: string }) {
  const query = useQuery({
    queryKey: ["data object", id],
    enabled: id !== "new",
    queryFn: async () => {
      const response = await request("GET", `/data-objects/${id}`);
      return {
        object: (await response.json()) as DataObject,
        version: response.headers.get("ETag") ?? "",
      };
    },
  });
  return (
    <div className="page fills">
      {id === "new" ? (
        <NewObject />
      ) : (
        <Answer query={query}>{(answer) => <SavedObject {...answer} tab={tab} />}</Answer>
      )}
    </div>
  );
}
