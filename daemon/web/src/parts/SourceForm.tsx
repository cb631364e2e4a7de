import { send } from "../api/client";
import { useAll } from "../api/hooks";
import type { Schedule, Source } from "../api/schemas";
import { type Field, filled, FormButton, lines, timeZoneField, type Values } from "../ui/dialogs";

function fieldsFor(source?: Source, zone?: string): Field[] {
  return [
    {
      name: "path",
      label: "Path or URL",
      required: true,
      value: source?.path,
      hint: "An absolute path on the machine where Dovetail runs, or the URL of a bucket or a database.",
    },
    ...(source
      ? []
      : [{ name: "name", label: "Name", hint: "By default the last part of the path." }]),
    {
      name: "include",
      label: "Include",
      kind: "lines",
      value: source?.include?.join("\n"),
      hint: "A pattern on each line, such as sales/**. Empty for everything.",
    },
    { name: "exclude", label: "Exclude", kind: "lines", value: source?.exclude?.join("\n") },
    {
      name: "schedule",
      label: "Crawl schedule",
      hint: "An interval such as 6h, a cron line, or none. Daily at first.",
    },
    { ...timeZoneField, value: zone },
  ];
}

export function SourceForm({ source }: { source?: Source }) {
  const schedules = useAll<Schedule>(source ? "/schedules" : null).data;
  const stored = schedules?.find((each) => each.source === source?.name && !each.resource);
  const save = ({ time_zone = "", ...values }: Values) => {
    const body = {
      ...filled(values.schedule ? { ...values, time_zone } : values),
      include: lines(values.include),
      exclude: lines(values.exclude),
    };
    return source
      ? send("PATCH", `/sources/${encodeURIComponent(source.name)}`, body)
      : send("POST", "/sources", body);
  };
  return (
    <FormButton
      label={source ? "Edit" : "Add a source"}
      title={source ? `Edit ${source.name}` : "Add a source"}
      look={source ? "quiet" : "primary"}
      submit="Save and crawl"
      fields={fieldsFor(source, stored?.time_zone)}
      action={save}
    />
  );
}
