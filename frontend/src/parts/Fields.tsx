/** Form controls, each with its label and its help. */

import { useId, type ComponentProps, type ReactNode } from "react";
import { sentence } from "../wording";

interface Labelled {
  label: string;
  help?: ReactNode;
}

type Wiring = { id: string; "aria-describedby"?: string };

function Field({ label, help, control }: Labelled & { control: (wiring: Wiring) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": help ? `${id}-help` : undefined })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Input({ label, help, ...rest }: Labelled & ComponentProps<"input">) {
  return <Field label={label} help={help} control={(wiring) => <input {...wiring} {...rest} />} />;
}

export function TextArea({ label, help, ...rest }: Labelled & ComponentProps<"textarea">) {
  return <Field label={label} help={help} control={(wiring) => <textarea {...wiring} {...rest} />} />;
}

interface Choice<Value extends string> {
  label: string;
  value: Value;
  /** The values, or the words for each of them. */
  options: readonly Value[] | Record<Value, string>;
  onChange: (value: Value) => void;
}

function worded<Value extends string>(options: Choice<Value>["options"]): [Value, string][] {
  return Array.isArray(options)
    ? options.map((option: Value) => [option, sentence(option) || "Any"])
    : (Object.entries(options) as [Value, string][]);
}

export function Select<Value extends string>({
  value,
  options,
  onChange,
  ...words
}: Labelled & Choice<Value>) {
  return (
    <Field
      {...words}
      control={(wiring) => (
        <select {...wiring} value={value} onChange={(event) => onChange(event.target.value as Value)}>
          {worded(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Segments<Value extends string>({ label, value, options, onChange }: Choice<Value>) {
  return (
    <div className="joined" role="group" aria-label={label}>
      {worded(options).map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Check(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      {props.label}
    </label>
  );
}

export function FileButton({ children, onFile }: { children: ReactNode; onFile: (file: File) => void }) {
  return (
    <label className="button">
      {children}
      <input
        type="file"
        className="unseen"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
