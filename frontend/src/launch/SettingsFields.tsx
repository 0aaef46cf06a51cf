/** Controls generated from the settings' schema. */

import { useState } from "react";
import { Check, Input, Select } from "../parts/Fields";
import { sentence } from "../wording";
import { defaultsOf, isGroup, kindOf, limitsOf, type Schema, type Values } from "./schema";

interface Props<Value> {
  schema: Schema;
  value: Value;
  onChange: (value: Value) => void;
}

/** What was typed, as JSON if it is that. Anything else goes to the server as it is, to be refused by name. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Field({ schema, value, onChange }: Props<unknown>) {
  const shown = value == null ? "" : typeof value === "string" ? value : JSON.stringify(value);
  const [text, setText] = useState(shown);
  // Pydantic makes up titles in Title Case.
  const label = schema.title?.replace(/ [A-Z](?=[a-z])/g, (initial) => initial.toLowerCase()) ?? "";
  const limits = limitsOf(schema);
  const help = [schema.description, limits && `${sentence(limits)}.`, schema.nullable && "It may be empty."]
    .filter(Boolean)
    .join(" ");

  if (schema.type === "boolean") {
    return (
      <div className="field">
        <Check label={label} checked={value === true} onChange={onChange} />
        <small>{help}</small>
      </div>
    );
  }
  if (schema.enum) {
    const options = [...(schema.nullable ? [""] : []), ...schema.enum.map(String)];
    const choose = (chosen: string) =>
      onChange(schema.enum?.find((option) => String(option) === chosen) ?? null);
    return <Select label={label} help={help} options={options} value={shown} onChange={choose} />;
  }
  if (schema.items?.enum) {
    const options = schema.items.enum;
    const chosen: unknown[] = Array.isArray(value) ? value : [];
    const tick = (option: string, on: boolean) =>
      onChange(on ? [...chosen, option] : chosen.filter((other) => other !== option));
    return (
      <div className="field" role="group" aria-label={label}>
        {options.map((option) => (
          <Check
            key={option}
            label={sentence(option)}
            checked={chosen.includes(option)}
            onChange={(on) => tick(option, on)}
          />
        ))}
        <small>{help}</small>
      </div>
    );
  }
  const numeric = schema.type === "integer" || schema.type === "number";
  const read = (typed: string) =>
    numeric ? Number(typed) : schema.type === "string" ? typed : parsed(typed);
  return (
    <Input
      label={label}
      help={help}
      {...(numeric && {
        type: "number",
        step: schema.type === "integer" ? 1 : "any",
        min: schema.minimum ?? schema.exclusiveMinimum,
        max: schema.maximum ?? schema.exclusiveMaximum,
        required: !schema.nullable,
      })}
      value={text}
      onChange={({ target }) => {
        setText(target.value);
        onChange(target.value === "" && schema.type !== "string" ? null : read(target.value));
      }}
    />
  );
}

/** A part of the search, which may be one of several kinds, or switched off. */
function Part({ schema, value, onChange }: Props<Values | null>) {
  const variants = schema.oneOf ?? [schema];
  const variant = value ? (variants.find((one) => kindOf(one) === value.kind) ?? variants[0]) : undefined;
  const title = schema.title ?? "";
  return (
    <details className="card">
      <summary>
        {title} <span className="faint">{value ? String(value.kind ?? "") : "off"}</span>
      </summary>
      <fieldset className="stack" aria-label={title}>
        {schema.description && <p className="faint small">{schema.description}</p>}
        {schema.nullable && (
          <Check
            label="Use it"
            checked={Boolean(value)}
            onChange={(on) => onChange(on ? defaultsOf(variants[0] ?? {}) : null)}
          />
        )}
        {variant && schema.oneOf && (
          <Select
            label="Kind"
            help={variant.description}
            options={Object.fromEntries(variants.map(kindOf).map((kind) => [kind, kind]))}
            value={kindOf(variant)}
            onChange={(kind) => onChange(defaultsOf(variants.find((one) => kindOf(one) === kind) ?? {}))}
          />
        )}
        {variant && value && (
          <SettingsFields key={kindOf(variant)} schema={variant} value={value} onChange={onChange} />
        )}
      </fieldset>
    </details>
  );
}

export function SettingsFields({ schema, value, onChange }: Props<Values>) {
  const fields = Object.entries(schema.properties ?? {})
    .filter(([name, field]) => name !== "description" && field.const === undefined)
    .map(([name, field]) => ({
      name,
      schema: { title: sentence(name), ...field },
      onChange: (next: unknown) => onChange({ ...value, [name]: next }),
    }));
  return (
    <div className="stack">
      <div className="settings-grid">
        {fields.map(
          ({ name, ...field }) =>
            isGroup(field.schema) || <Field key={name} value={value[name]} {...field} />,
        )}
      </div>
      {fields.map(
        ({ name, ...field }) =>
          isGroup(field.schema) && (
            <Part key={name} value={(value[name] ?? null) as Values | null} {...field} />
          ),
      )}
    </div>
  );
}
