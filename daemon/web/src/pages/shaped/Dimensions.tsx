import { Link, useLocation } from "wouter";
import { send, withQuery } from "../../api/client";
import { useAll, useGet, useIsAtLeast, useParameters, usePages } from "../../api/hooks";
import type {
  Dimension,
  DimensionMember,
  ResourceDetails,
  SuggestedHierarchy,
} from "../../api/schemas";
import { cell, count, counted } from "../../format";
import { ResourcePicker } from "../../parts/ResourcePicker";
import { Answer, Button, Card, PageHead, Select } from "../../ui/basics";
import { ActionButton, filled, FormButton, lines, nameField, type Values } from "../../ui/dialogs";
import { Grid, type GridColumn } from "../../ui/Grid";

export function NewDimension({ resource }: { resource: ResourceDetails }) {
  const [, navigate] = useLocation();
  const suggested = useAll<SuggestedHierarchy>(`/resources/${resource.id}/hierarchies`).data?.[0];
  const suggestions = resource.columns.map(({ name }) => name);
  return (
    <FormButton
      label={suggested ? "Load its hierarchy" : "Make a dimension"}
      title="Make a dimension"
      submit="Load"
      fields={[
        nameField,
        { name: "alias", label: "Column of aliases", suggestions },
        { name: "child", label: "Column of members", suggestions, value: suggested?.child },
        { name: "parent", label: "Column of their parents", suggestions, value: suggested?.parent },
        {
          name: "levels",
          label: "Or columns of levels",
          kind: "lines",
          hint: "One on each line, from the top down.",
        },
        { name: "properties", label: "Columns of properties", kind: "lines" },
        { name: "value", label: "Column of values", suggestions },
      ]}
      action={async ({ levels, properties, ...values }) => {
        const made = await send<Dimension>("POST", "/dimensions", {
          ...filled(values),
          resource: resource.id,
          levels: levels ? lines(levels) : undefined,
          properties: lines(properties),
        });
        navigate(`/dimensions/${made.id}`);
      }}
    />
  );
}

export function Dimensions() {
  return (
    <div className="page">
      <PageHead title="Dimensions" />
      <Card>
        <Answer
          query={useAll<Dimension>("/dimensions")}
          empty="None yet. Open a table, and make one from its columns."
        >
          {(items) => (
            <ul className="list">
              {items.map(({ id, name, members }) => (
                <li key={id}>
                  <Link className="grow" href={`/dimensions/${id}`}>
                    {name}
                  </Link>
                  <small>{counted(members, "member")}</small>
                </li>
              ))}
            </ul>
          )}
        </Answer>
      </Card>
    </div>
  );
}

type Edit = (change: object) => Promise<unknown>;

function MemberActions({ member, edit }: { member: DimensionMember; edit: Edit }) {
  const own = member.properties.filter(({ inherited }) => !inherited);
  const change = ({ parent, alias, value, properties }: Values) => {
    const given = lines(properties).map((line) => ({
      name: line.split("=")[0]?.trim(),
      value: line.split("=").slice(1).join("=").trim(),
    }));
    const action = parent === (member.parent ?? "") ? "set" : "move";
    return edit({
      action,
      member: member.name,
      parent,
      alias,
      value: value === cell(member.value) ? undefined : value,
      properties: [...own.map(({ name }) => ({ name })), ...given],
    });
  };
  return (
    <>
      <FormButton
        label="Edit"
        look="quiet"
        title={`Edit ${member.name}`}
        submit="Save"
        action={change}
        fields={[
          { name: "parent", label: "Parent", value: member.parent ?? "" },
          { name: "alias", label: "Alias", value: member.alias },
          { name: "value", label: "Value", value: cell(member.value) },
          {
            name: "properties",
            label: "Its own properties",
            kind: "lines",
            value: own.map(({ name, value }) => `${name} = ${value}`).join("\n"),
            hint: "On each line: NAME = VALUE.",
          },
        ]}
      />
      <FormButton
        label="Delete"
        look="quiet"
        title={`Delete ${member.name} and all below it?`}
        submit="Delete"
        isDanger
        action={() => edit({ action: "delete", member: member.name })}
      />
    </>
  );
}

function Members({ path, edit }: { path: string; edit?: Edit }) {
  const [parameters, set] = useParameters();
  const { hierarchy, member } = parameters;
  const members = usePages<DimensionMember>(withQuery(`${path}/members`, parameters));
  const above =
    useAll<DimensionMember>(
      member ? withQuery(`${path}/members`, { hierarchy, member, relation: "ancestors" }) : null,
    ).data ?? [];
  const open = (name: string, title = name) => (
    <button type="button" className="link" key={name} onClick={() => set({ member: name })}>
      {title}
    </button>
  );
  const columns: GridColumn<DimensionMember>[] = [
    { title: "Member", cell: ({ name, descendants }) => (descendants > 0 ? open(name) : name) },
    { title: "Alias", cell: ({ alias }) => <span className="clip">{alias}</span> },
    {
      title: "Below it",
      width: "6rem",
      isNumber: true,
      cell: ({ descendants }) => count(descendants),
    },
    { title: "Total", width: "9rem", isNumber: true, cell: ({ total }) => cell(total) },
    {
      title: "Properties",
      width: "2fr",
      cell: ({ properties }) => (
        <span className="clip">
          {properties
            .map(
              ({ name, value, inherited }) => `${name}: ${value}${inherited ? " (inherited)" : ""}`,
            )
            .join(", ")}
        </span>
      ),
    },
    {
      title: "Actions",
      width: "10rem",
      cell: (each) => edit && <MemberActions member={each} edit={edit} />,
    },
  ];
  return (
    <>
      <nav className="row" aria-label="Ancestors">
        {open("", "Top")}
        {[...above].reverse().map(({ name }) => open(name, `› ${name}`))}
        {member && <strong>› {member}</strong>}
      </nav>
      <Answer query={members} empty="There are no members here">
        {(items) => <Grid label="Members" items={items} columns={columns} more={members.more} />}
      </Answer>
    </>
  );
}

function Changes({ dimension, edit }: { dimension: Dimension; edit: Edit }) {
  const [, navigate] = useLocation();
  const [{ hierarchy = "main", member }, set] = useParameters();
  const path = `/dimensions/${dimension.id}`;
  const remove = () =>
    hierarchy === "main"
      ? send("DELETE", path).then(() => navigate("/dimensions"))
      : edit({ action: "delete_hierarchy" }).then(() => set({ hierarchy: "", member: "" }));
  return (
    <>
      <FormButton
        label="Add a member"
        title="Add a member"
        submit="Add"
        fields={[
          {
            ...nameField,
            hint: "In an alternate, a name from the main hierarchy borrows that member.",
          },
        ]}
        action={({ name }) => edit({ action: "add", member: name, parent: member })}
      />
      <FormButton
        label="Add an alternate"
        title="Add an alternate hierarchy"
        submit="Add"
        fields={[nameField]}
        action={({ name = "" }) =>
          edit({ action: "add_hierarchy", hierarchy: name }).then(() =>
            set({ hierarchy: name, member: "" }),
          )
        }
      />
      <ActionButton action={() => edit({ action: "sort" })}>Sort</ActionButton>
      <ActionButton action={() => send("PATCH", path, { inherits: !dimension.inherits })}>
        Turn inheritance {dimension.inherits ? "off" : "on"}
      </ActionButton>
      <FormButton
        label="Copy"
        title="Copy the dimension"
        submit="Copy"
        fields={[nameField]}
        action={(values) =>
          send<Dimension>("POST", `${path}/copy`, values).then(({ id }) =>
            navigate(`/dimensions/${id}`),
          )
        }
      />
      <FormButton
        label="Clear"
        title={`Remove all members of ${hierarchy}?`}
        submit="Clear"
        isDanger
        action={() => edit({ action: "clear" }).then(() => set({ member: "" }))}
      />
      <FormButton
        label="Delete"
        title={`Delete ${hierarchy === "main" ? dimension.name : hierarchy}?`}
        submit="Delete"
        isDanger
        action={remove}
      />
    </>
  );
}

export function OneDimension({ id }: { id: string }) {
  const path = `/dimensions/${id}`;
  const [{ hierarchy = "main", relation = "children", key, measure }, set] = useParameters();
  const mayEdit = useIsAtLeast("analyst");
  const edit: Edit = (change) => send("PATCH", path, { edits: [{ hierarchy, ...change }] });
  return (
    <div className="page fills">
      <Answer query={useGet<Dimension>(path)}>
        {(dimension) => (
          <>
            <PageHead title={dimension.name} above={counted(dimension.members, "member")}>
              {mayEdit && <Changes dimension={dimension} edit={edit} />}
            </PageHead>
            <div className="row toolbar">
              <Select
                label="Hierarchy"
                options={dimension.hierarchies ?? []}
                value={hierarchy}
                onChange={({ target }) => set({ hierarchy: target.value, member: "" })}
              />
              <Select
                label="Show"
                options={["children", "branch", "leaves"]}
                value={relation}
                onChange={({ target }) => set({ relation: target.value })}
              />
              <small className="grow">
                The totals are of {measure ? `${measure} by ${key}` : "the members' own values"}.
              </small>
              <ResourcePicker
                label="Rows of another table"
                anyKind
                onPick={(resource) => set({ resource: resource.id })}
              />
              <FormButton
                label="Roll up a measure"
                title="Roll up a measure"
                submit="Apply"
                action={async (values) => set(values)}
                fields={[
                  {
                    name: "measure",
                    label: "Measure",
                    value: measure ?? "count(*)",
                    required: true,
                    hint: "A sum or a count.",
                  },
                  {
                    name: "key",
                    label: "Column that names the member",
                    value: key,
                    required: true,
                  },
                ]}
              />
              {measure && (
                <Button look="quiet" onClick={() => set({ measure: "", key: "", resource: "" })}>
                  Own values
                </Button>
              )}
            </div>
            <Members path={path} edit={mayEdit ? edit : undefined} />
          </>
        )}
      </Answer>
    </div>
  );
}
