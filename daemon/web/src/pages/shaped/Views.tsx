import { useState } from "react";
import { Link, useLocation } from "wouter";
import { saveView, send } from "../../api/client";
import { useAll, useGet, useIsAtLeast } from "../../api/hooks";
import type {
  ListedResource,
  Publication,
  ResourceDetails,
  ViewDefinition,
  ViewInput,
} from "../../api/schemas";
import { counted } from "../../format";
import { ResourcePicker } from "../../parts/ResourcePicker";
import { Answer, Badge, Button, Card, PageHead } from "../../ui/basics";
import { type Field, Form, FormButton, lines, nameField, type Values } from "../../ui/dialogs";

function InputFields({
  input,
  onChange,
}: {
  input: ViewInput;
  onChange: (input?: ViewInput) => void;
}) {
  const name = useGet<ResourceDetails>(`/resources/${input.resource}`).data?.name ?? "";
  return (
    <li>
      <Link className="grow clip" href={`/resources/${input.resource}`}>
        {name || "…"}
      </Link>
      <input
        className="grow"
        aria-label={`Rows of ${name}`}
        placeholder="Only rows where…"
        defaultValue={input.filter}
        onChange={({ target }) => onChange({ ...input, filter: target.value })}
      />
      <textarea
        className="grow"
        rows={2}
        aria-label={`Columns of ${name}`}
        placeholder="All columns by name, or on each line: amount as total"
        defaultValue={input.columns.join("\n")}
        onChange={({ target }) => onChange({ ...input, columns: lines(target.value) })}
      />
      <Button look="quiet" onClick={() => onChange()}>
        Remove
      </Button>
    </li>
  );
}

function fieldsOf(view?: ViewDefinition): Field[] {
  const query = view?.query ?? {};
  return [
    { ...nameField, value: view?.name },
    { name: "schema", label: "Schema", value: view?.schema, hint: "Empty for the default." },
    {
      name: "kind",
      label: "Kind",
      options: ["view", "extract"],
      value: view?.stored ? "extract" : "view",
    },
    {
      name: "watermark",
      label: "Watermark",
      value: view?.watermark,
      hint: "A refresh then adds only the rows above this column's last value.",
    },
    { name: "filter", label: "Only rows where", value: query.filter },
    { name: "having", label: "Only groups where", value: query.having },
    { name: "columns", label: "Columns", kind: "lines", value: query.columns?.join("\n") },
    { name: "order_by", label: "Order by", kind: "lines", value: query.order_by?.join("\n") },
    { name: "group_by", label: "Group by", kind: "lines", value: query.group_by?.join("\n") },
    { name: "measures", label: "Measures", kind: "lines", value: query.measures?.join("\n") },
  ];
}

function Editor({ id, view }: { id?: string; view?: ViewDefinition }) {
  const [, navigate] = useLocation();
  const [inputs, setInputs] = useState<(ViewInput | undefined)[]>(view?.inputs ?? []);
  const save = async ({ name, schema, kind, watermark, filter, having, ...lists }: Values) => {
    const query = {
      ...view?.query,
      filter,
      having,
      ...Object.fromEntries(Object.entries(lists).map(([key, text]) => [key, lines(text)])),
    };
    const changed = {
      name,
      schema,
      watermark,
      query,
      inputs: inputs.filter(Boolean),
      stored: kind === "extract",
    };
    navigate(await saveView(changed, id));
  };
  return (
    <>
      <Card
        title="Inputs"
        actions={
          <ResourcePicker
            label="Add an input"
            anyKind
            onPick={({ id: resource }) =>
              setInputs([...inputs, { resource, columns: [], filter: "" }])
            }
          />
        }
      >
        <small>Several inputs make a union, in which columns meet by their names.</small>
        <ul className="list">
          {inputs.map(
            (input, index) =>
              input && (
                <InputFields
                  key={index}
                  input={input}
                  onChange={(next) =>
                    setInputs(inputs.map((each, place) => (place === index ? next : each)))
                  }
                />
              ),
          )}
        </ul>
      </Card>
      <Card>
        <Form fields={fieldsOf(view)} submit="Save" action={save} />
      </Card>
    </>
  );
}

export function DefinitionTab({ resource: { id, name } }: { resource: ResourceDetails }) {
  const [, navigate] = useLocation();
  return (
    <Answer query={useGet<ViewDefinition>(`/views/${id}`)}>
      {(view) => (
        <>
          <Editor id={id} view={view} />
          <div className="row end">
            <FormButton
              label="Delete"
              title={`Delete ${name}?`}
              submit="Delete"
              isDanger
              action={() => send("DELETE", `/views/${id}`).then(() => navigate("/views"))}
            />
          </div>
        </>
      )}
    </Answer>
  );
}

export function NewView() {
  return (
    <div className="page">
      <PageHead title="A new view or union" />
      <Editor />
    </div>
  );
}

export function Views() {
  const views = useAll<ListedResource>("/resources?kind=derived");
  const published = useAll<Publication>("/published");
  return (
    <div className="page">
      <PageHead title="Views">
        {useIsAtLeast("analyst") && (
          <Link className="button primary" href="/views/new">
            New view or union
          </Link>
        )}
      </PageHead>
      <Card title="Views and extracts">
        <Answer query={views} empty="None yet. Explore a table, and save what you see.">
          {(items) => (
            <ul className="list">
              {items.map((view) => (
                <li key={view.id}>
                  <Link className="grow" href={`/resources/${view.id}`}>
                    {view.name}
                  </Link>
                  {view.rows != null && <small>{counted(view.rows, "row")}</small>}
                  <Badge>{view.format === "extract" ? "extract" : "view"}</Badge>
                </li>
              ))}
            </ul>
          )}
        </Answer>
      </Card>
      <Card title="Published names">
        <Answer query={published} empty="Nothing is published">
          {(items) => (
            <ul className="list">
              {items.map(({ name, resource }) => (
                <li key={name}>
                  <Link href={`/resources/${resource}/explore`}>{name}</Link>
                </li>
              ))}
            </ul>
          )}
        </Answer>
      </Card>
    </div>
  );
}
