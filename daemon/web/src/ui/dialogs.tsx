import { Dialog, DialogDismiss, DialogHeading } from "@ariakit/react";
import { type ReactNode, useId, useState } from "react";
import { useChange } from "../api/hooks";
import { Button, Failure } from "./basics";

export type Values = Record<string, string>;

export interface Field {
  name: string;
  label: string;
  hint?: string;
  value?: string;
  required?: boolean;
  kind?: "lines" | "password" | "number";
  options?: readonly string[];
  /** Offered while typing. */
  suggestions?: string[];
}

export const nameField: Field = { name: "name", label: "Name", required: true };

export const timeZoneField: Field = {
  name: "time_zone",
  label: "Time zone",
  suggestions: Intl.supportedValuesOf("timeZone"),
};

export function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <Dialog open onClose={onClose} className="dialog" backdrop={<div className="backdrop" />}>
      <DialogHeading render={<h2 />}>{title}</DialogHeading>
      {children}
    </Dialog>
  );
}

export function CloseRow() {
  return (
    <div className="row end">
      <DialogDismiss className="button">Close</DialogDismiss>
    </div>
  );
}

export function Input({ field }: { field: Field }) {
  const id = useId();
  const common = {
    id,
    name: field.name,
    defaultValue: field.value,
    required: field.required,
    "aria-describedby": field.hint && `${id}-hint`,
  };
  const options = (field.options ?? field.suggestions)?.map((option) => (
    <option key={option}>{option}</option>
  ));
  return (
    <div className="field">
      <label htmlFor={id}>{field.label}</label>
      {field.options ? (
        <select {...common}>{options}</select>
      ) : field.kind === "lines" ? (
        <textarea {...common} rows={3} />
      ) : (
        <input
          {...common}
          type={field.kind ?? "text"}
          list={options && `${id}-list`}
          autoComplete="off"
        />
      )}
      {field.suggestions && <datalist id={`${id}-list`}>{options}</datalist>}
      {field.hint && <small id={`${id}-hint`}>{field.hint}</small>}
    </div>
  );
}

interface FormProps {
  fields?: Field[];
  submit: string;
  isDanger?: boolean;
  action: (values: Values) => Promise<unknown>;
  onDone?: () => void;
  canCancel?: boolean;
  children?: ReactNode;
}

export function Form({
  fields = [],
  submit,
  isDanger,
  action,
  onDone,
  canCancel,
  children,
}: FormProps) {
  const change = useChange(action);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Values, {
          onSuccess: onDone,
        });
      }}
    >
      {children}
      <div className={fields.length > 6 ? "two-columns" : "stack"}>
        {fields.map((field) => (
          <Input key={field.name} field={field} />
        ))}
      </div>
      <Failure error={change.error} />
      <div className="row end">
        {canCancel && <DialogDismiss className="button">Cancel</DialogDismiss>}
        <Button type="submit" look={isDanger ? "danger" : "primary"} disabled={change.isPending}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

/** A button that opens a form in a dialog. Without fields, it asks for confirmation. */
export function FormButton({
  label,
  title,
  look,
  ...form
}: Omit<FormProps, "canCancel"> & { label: ReactNode; title: string; look?: "primary" | "quiet" }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Modal title={title} onClose={close}>
          <Form
            {...form}
            canCancel
            onDone={() => {
              close();
              form.onDone?.();
            }}
          />
        </Modal>
      )}
    </>
  );
}

/** A button for a change that needs no asking. It says so if that fails. */
export function ActionButton({
  action,
  look,
  children,
}: {
  action: () => Promise<unknown>;
  look?: "primary" | "quiet";
  children: ReactNode;
}) {
  const change = useChange(action);
  return (
    <>
      <Button
        look={look}
        disabled={change.isPending}
        aria-busy={change.isPending}
        onClick={() => change.mutate()}
      >
        {children}
      </Button>
      {change.error && (
        <Modal title="That did not work" onClose={change.reset}>
          <Failure error={change.error} />
          <CloseRow />
        </Modal>
      )}
    </>
  );
}

export function lines(text: string | undefined): string[] {
  return (text ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Without the fields that were left empty. */
export function filled(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));
}
