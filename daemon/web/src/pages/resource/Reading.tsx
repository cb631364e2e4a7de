import { finished, send } from "../../api/client";
import { useGet, useIsAtLeast } from "../../api/hooks";
import type { ColumnOverride, Job, Overrides, Profile, ResourceDetails } from "../../api/schemas";
import { counted, words } from "../../format";
import { Answer, Card, Empty, Facts, Notice } from "../../ui/basics";
import { ActionButton, type Field, filled, FormButton, type Values } from "../../ui/dialogs";

const labels: Record<string, string> = {
  delimiter: "Delimiter",
  quote: "Quote",
  escape: "Escape",
  encoding: "Encoding",
  header: "Has a header",
  preamble_rows: "Lines above the header",
  footer_rows: "Rows in the footer",
  range: "Range of cells",
  records: "Path to the records",
  flatten: "Flatten objects",
  watermark: "Watermark column",
};
const layout = ["header", "preamble_rows", "footer_rows"];
const truths = ["header", "flatten", "hidden"];

function settingsFor(format: string): string[] {
  if (format === "csv") return ["delimiter", "quote", "escape", "encoding", ...layout];
  if (["postgresql", "mysql", "sqlite", "trino"].includes(format)) return ["watermark"];
  if (format.startsWith("xls")) return ["range", ...layout];
  return format.startsWith("json") ? ["records", "flatten", "encoding"] : ["flatten"];
}

function shown(value: unknown): string {
  return value === "\t" ? "tab" : value === " " ? "space" : String(value ?? "");
}

function valueFor(name: string, text: string): unknown {
  if (truths.includes(name)) return text === "true";
  if (name.endsWith("_rows")) return Number(text);
  if (name === "delimiter") return { tab: "\t", space: " " }[text] ?? text;
  return name === "quote" && text === "none" ? "" : text;
}

function typed(values: Values): object {
  return Object.fromEntries(
    Object.entries(filled(values)).map(([name, text]) => [name, valueFor(name, text)]),
  );
}

function labelled(settings: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [labels[name] ?? name, shown(value)]),
  );
}

function columnFields(resource: ResourceDetails, override?: ColumnOverride): Field[] {
  return [
    {
      name: "column",
      label: "Column in the source",
      required: true,
      value: override?.column,
      suggestions: resource.columns.map(({ name }) => name),
    },
    { name: "name", label: "New name", value: override?.name },
    {
      name: "type",
      label: "Type",
      value: override?.type,
      options: ["", "text", "integer", "decimal", "float", "boolean", "date", "time", "timestamp"],
      hint: "Values that do not fit become nulls.",
    },
    {
      name: "notation",
      label: "Notation",
      value: override?.notation,
      options: ["", "day_first", "month_first", "decimal_point", "decimal_comma", "truth_words"],
    },
    { name: "hidden", label: "Hidden", value: shown(override?.hidden), options: ["", "true"] },
  ];
}

function OverridesCard({
  resource,
  overrides,
}: {
  resource: ResourceDetails;
  overrides: Overrides;
}) {
  const mayEdit = useIsAtLeast("steward");
  const { columns, ...settings } = overrides;
  // No quote is stored as an empty one, which in the form would mean no override.
  const spelled = { ...settings, quote: settings.quote === "" ? "none" : settings.quote };
  const save = async (next: object) =>
    finished(await send<Job>("PUT", `/resources/${resource.id}/overrides`, next));
  const without = (name?: string) => columns.filter(({ column }) => column !== name);
  const saveColumn = (values: Values) =>
    save({ ...settings, columns: [...without(values.column), typed(values)] });
  const fields = settingsFor(resource.format).map((name): Field => ({
    name,
    label: labels[name] ?? name,
    value: shown(spelled[name as keyof typeof spelled]),
    options: truths.includes(name) ? ["", "true", "false"] : undefined,
    kind: name.endsWith("_rows") ? "number" : undefined,
  }));
  const actions = (
    <div className="row">
      <FormButton
        label="Set the layout"
        title="How to read it"
        submit="Save and read again"
        fields={fields}
        action={(values) => save({ ...typed(values), columns })}
      >
        <p className="muted">What you leave empty is found out.</p>
      </FormButton>
      <FormButton
        label="Override a column"
        title="Override a column"
        submit="Save and read again"
        fields={columnFields(resource)}
        action={saveColumn}
      />
    </div>
  );
  return (
    <Card title="Overrides" actions={mayEdit && actions}>
      {columns.length + Object.keys(settings).length === 0 && (
        <Empty title="None">
          <p>They change how Dovetail reads it, and never the source.</p>
        </Empty>
      )}
      <Facts of={labelled(spelled)} />
      <ul className="list">
        {columns.map(({ column, ...changes }) => (
          <li key={column}>
            <strong>{column}</strong>
            <span className="muted grow">
              {Object.entries(changes)
                .map((pair) => pair.join(": "))
                .join(", ")}
            </span>
            {mayEdit && (
              <FormButton
                look="quiet"
                label="Edit"
                title="Override a column"
                submit="Save and read again"
                fields={columnFields(resource, { column, ...changes })}
                action={saveColumn}
              />
            )}
            {mayEdit && (
              <ActionButton
                look="quiet"
                action={() => save({ ...settings, columns: without(column) })}
              >
                Remove
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Reading({ resource, profile }: { resource: ResourceDetails; profile?: Profile }) {
  const query = useGet<Overrides>(`/resources/${resource.id}/overrides`);
  const rejected = profile?.rejected_rows ?? 0;
  return (
    <div className="two-columns">
      <Card title="How it was read">
        <div className="stack">
          <Facts of={{ Format: resource.format, ...labelled(profile?.dialect ?? {}) }} />
          {profile?.notations?.map(({ column, notation, unit }) => (
            <Notice key={column}>
              {column} is read as {words(notation)}
              {unit && `, in ${unit}`}.
            </Notice>
          ))}
          {profile?.warnings?.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
          {rejected > 0 && (
            <Notice tone="warning">
              {counted(rejected, "row")} could not be read.
              <ul className="reasons">
                {profile?.rejections?.map(({ line, reason }, index) => (
                  <li key={index}>
                    Line {line}: {reason}
                  </li>
                ))}
              </ul>
            </Notice>
          )}
        </div>
      </Card>
      <Answer query={query}>
        {(overrides) => <OverridesCard resource={resource} overrides={overrides} />}
      </Answer>
    </div>
  );
}
