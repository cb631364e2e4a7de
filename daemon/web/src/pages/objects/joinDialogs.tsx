import { X } from "lucide-react";
import { useState } from "react";
import { send } from "../../api/client";
import { useGet } from "../../api/hooks";
import type { JoinGraph, ListedResource, MemberJoin, ResourceDetails } from "../../api/schemas";
import { ResourcePicker } from "../../parts/ResourcePicker";
import { Badge, Button, IconButton } from "../../ui/basics";
import { FormButton, Input, type Values } from "../../ui/dialogs";
import { freeAlias, membersOf } from "./draft";

function useColumnNames(id?: string): string[] {
  return (
    useGet<ResourceDetails>(id ? `/resources/${id}` : null).data?.columns.map(({ name }) => name) ??
    []
  );
}

export function ManualJoin({
  graph,
  alias,
  onAdd,
}: {
  graph: JoinGraph;
  alias: string;
  onAdd: (join: MemberJoin) => void;
}) {
  const resource = membersOf(graph).get(alias) ?? "";
  const [other, setOther] = useState<ListedResource>();
  const [pairs, setPairs] = useState(1);
  const names = { ours: useColumnNames(resource), theirs: useColumnNames(other?.id) };
  const positions = Array.from({ length: pairs }, (_, index) => index + 1);
  const add = async (values: Values) => {
    if (!other) throw new Error("Choose the other table first");
    const columnsOf = (side: keyof typeof names) =>
      positions.map((position) => {
        const name = values[side + position] ?? "";
        if (!names[side].includes(name)) throw new Error(`There is no column called ${name}`);
        return name;
      });
    onAdd({
      from: { resource, alias, columns: columnsOf("ours") },
      to: { resource: other.id, alias: freeAlias(graph, other.name), columns: columnsOf("theirs") },
      type: "left",
    });
  };
  return (
    <FormButton
      label="Add a manual join"
      title={`Join ${alias} to another table`}
      submit="Add the join"
      action={add}
      onDone={() => {
        setOther(undefined);
        setPairs(1);
      }}
    >
      <ResourcePicker label="Find the other table" onPick={setOther} />
      {other && (
        <>
          {positions.map((position) => (
            <div key={position} className="two-columns">
              <Input
                field={{
                  name: `ours${position}`,
                  label: `Column ${position} of ${alias}`,
                  required: true,
                  suggestions: names.ours,
                }}
              />
              <Input
                field={{
                  name: `theirs${position}`,
                  label: `Equals in ${other.name}`,
                  required: true,
                  suggestions: names.theirs,
                }}
              />
            </div>
          ))}
          <div className="row">
            <Button look="quiet" onClick={() => setPairs(pairs + 1)}>
              Add a pair of columns
            </Button>
            {pairs > 1 && (
              <Button look="quiet" onClick={() => setPairs(pairs - 1)}>
                Remove the last
              </Button>
            )}
          </div>
        </>
      )}
    </FormButton>
  );
}

/** Lets the daemon find the joins between the members and some more tables. */
export function Connect({
  graph,
  onChange,
}: {
  graph: JoinGraph | null;
  onChange: (graph: JoinGraph) => void;
}) {
  const [chosen, setChosen] = useState<ListedResource[]>([]);
  const resources = [
    ...new Set([...(graph ? membersOf(graph).values() : []), ...chosen.map(({ id }) => id)]),
  ];
  const connect = async () =>
    onChange(await send<JoinGraph>("POST", "/data-objects/connect", { resources }));
  return (
    <FormButton
      label="Connect tables"
      title="Connect tables"
      submit="Find the joins"
      action={connect}
      onDone={() => setChosen([])}
    >
      <p className="muted">
        Dovetail finds the best joins between them, through other tables if need be.
        {graph && " These replace the present joins."}
      </p>
      <ResourcePicker
        label="Add a table"
        onPick={(table) => setChosen([...chosen.filter(({ id }) => id !== table.id), table])}
      />
      <div className="row wrap">
        {chosen.map((table) => (
          <Badge key={table.id}>
            {table.name}
            <IconButton
              label={`Remove ${table.name}`}
              onClick={() => setChosen(chosen.filter((each) => each !== table))}
            >
              <X />
            </IconButton>
          </Badge>
        ))}
      </div>
    </FormButton>
  );
}
