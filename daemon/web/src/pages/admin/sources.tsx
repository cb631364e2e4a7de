import { send } from "../../api/client";
import { useAll, useNames, useParameters } from "../../api/hooks";
import type { Folder, Source } from "../../api/schemas";
import { counted } from "../../format";
import { SourceForm } from "../../parts/SourceForm";
import { Badge } from "../../ui/basics";
import { ActionButton, CloseRow, filled, lines, Modal, nameField } from "../../ui/dialogs";
import { Collection, text } from "./Collection";

export function Sources() {
  const [parameters, change] = useParameters();
  const chosen = useAll<Source>("/sources").data?.find(({ name }) => name === parameters.skipped);
  const close = () => change({ skipped: "" });
  return (
    <Collection<Source>
      noun="source"
      path="/sources"
      idOf={({ name }) => name}
      warning="Its profiles are erased. Its files stay, and so does what people wrote."
      columns={[
        text("Name", ({ name }) => name),
        text("Path", ({ path }) => path, "2fr"),
        {
          title: "State",
          width: "8rem",
          cell: ({ error, complete }) => (
            <Badge tone={complete ? "good" : "high"} title={error}>
              {error ? "unreachable" : complete ? "complete" : "incomplete"}
            </Badge>
          ),
        },
        {
          title: "Skipped",
          width: "7rem",
          cell: ({ name, skipped }) =>
            skipped.length > 0 && (
              <button type="button" className="link" onClick={() => change({ skipped: name })}>
                {counted(skipped.length, "file")}
              </button>
            ),
        },
      ]}
      actions={(source) => (
        <>
          <ActionButton
            look="quiet"
            action={() => send("POST", "/jobs", { type: "crawl", source: source.name })}
          >
            Crawl
          </ActionButton>
          <SourceForm source={source} />
        </>
      )}
    >
      <SourceForm />
      {chosen && (
        <Modal title={`Skipped in ${chosen.name}`} onClose={close}>
          <ul className="reasons">
            {chosen.skipped.slice(0, 1000).map(({ path, reason }) => (
              <li key={path}>
                {path}: {reason}
              </li>
            ))}
          </ul>
          <CloseRow />
        </Modal>
      )}
    </Collection>
  );
}

export function Folders() {
  const sources = useNames("/sources");
  return (
    <Collection<Folder>
      noun="folder"
      path="/folders"
      idOf={({ name }) => name}
      bodyOf={(values) => ({
        ...filled(values),
        include: lines(values.include),
        exclude: lines(values.exclude),
      })}
      columns={[
        text("Name", ({ name }) => name),
        text("Within", ({ parent }) => parent),
        text("Include", ({ include }) => include.join(", ")),
        text("Exclude", ({ exclude }) => exclude.join(", ")),
      ]}
      fields={(folder) => [
        nameField,
        { name: "source", label: "Source", options: sources, value: folder?.source },
        {
          name: "parent",
          label: "Parent folder",
          value: folder?.parent === folder?.source ? "" : folder?.parent,
        },
        {
          name: "include",
          label: "Include",
          kind: "lines",
          value: folder?.include.join("\n"),
          hint: "A pattern on each line, such as sales/**.",
        },
        { name: "exclude", label: "Exclude", kind: "lines", value: folder?.exclude.join("\n") },
      ]}
    />
  );
}
