import { useIsAtLeast, useNames } from "../../api/hooks";
import type { Tag, TagDomain } from "../../api/schemas";
import { words } from "../../format";
import { Badge } from "../../ui/basics";
import { type Field, filled, lines, nameField } from "../../ui/dialogs";
import { Collection, text } from "./Collection";

export function Tags() {
  const domains = useNames("/tag-domains");
  const isSteward = useIsAtLeast("steward");
  const fields = (tag?: Tag): Field[] => [
    nameField,
    { name: "domain", label: "Domain", options: domains, value: tag?.domain },
    {
      name: "sensitivity",
      label: "Sensitivity",
      options: ["none", "low", "medium", "high"],
      value: tag?.sensitivity,
    },
    { name: "description", label: "Description", value: tag?.description },
    {
      name: "pattern",
      label: "Pattern",
      value: tag?.pattern,
      hint: "A regular expression that whole values fit.",
    },
    {
      name: "words",
      label: "Or words",
      kind: "lines",
      value: tag?.words?.join("\n"),
      hint: "One on each line. With neither, people attach the tag themselves.",
    },
  ];
  return (
    <Collection<Tag>
      noun="tag"
      path="/tags"
      idOf={isSteward ? ({ name }) => name : undefined}
      isFixed={({ kind }) => kind === "built_in"}
      fields={isSteward ? fields : undefined}
      warning="It is removed from every column that has it."
      bodyOf={(values, tag) => ({
        min_length: tag?.min_length,
        max_length: tag?.max_length,
        ...filled(values),
        words: values.words ? lines(values.words) : undefined,
      })}
      columns={[
        text("Name", ({ name }) => name),
        text("Domain", ({ domain }) => domain, "8rem"),
        {
          title: "Sensitivity",
          width: "7rem",
          cell: ({ sensitivity }) => <Badge tone={sensitivity}>{sensitivity}</Badge>,
        },
        text("Kind", ({ kind }) => words(kind), "7rem"),
        text("Description", ({ description }) => description, "2fr"),
      ]}
    />
  );
}

export function Domains() {
  return (
    <Collection<TagDomain>
      noun="domain"
      path="/tag-domains"
      idOf={({ name }) => name}
      columns={[
        text("Name", ({ name }) => name),
        text("Description", ({ description }) => description, "3fr"),
      ]}
      fields={(domain) => [
        nameField,
        { name: "description", label: "Description", value: domain?.description },
      ]}
    />
  );
}
