/** As much of JSON Schema as the settings use. */

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  const?: string;
  enum?: string[];
  items?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  properties?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  /** Set by `resolve` on a field that may be left empty. */
  nullable?: boolean;
}

export type Values = Record<string, unknown>;

/** The schema with its references followed and "or null" folded into `nullable`. */
export function resolve(schema: Schema, definitions = schema.$defs ?? {}): Schema {
  const { $ref, anyOf, oneOf, properties, ...own } = schema;
  const inner = (part: Schema) => resolve(part, definitions);
  if ($ref) return { ...inner(definitions[$ref.replace("#/$defs/", "")] ?? {}), ...own };
  if (anyOf) {
    const [only = {}, ...others] = anyOf.filter(({ type }) => type !== "null");
    return {
      ...(others.length ? {} : inner(only)),
      ...own,
      nullable: anyOf.some(({ type }) => type === "null"),
    };
  }
  return {
    ...own,
    oneOf: oneOf?.map(inner),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, inner(part)])),
  };
}

export function isGroup(schema: Schema): boolean {
  return Boolean(schema.properties ?? schema.oneOf);
}

export function kindOf(variant: Schema): string {
  return variant.properties?.kind?.const ?? "";
}

export function defaultsOf(schema: Schema): Values {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    field.default ?? field.const,
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

export function limitsOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Schema): string {
  const limits = {
    "at least": minimum,
    above: exclusiveMinimum,
    "at most": maximum,
    below: exclusiveMaximum,
  };
  return Object.entries(limits)
    .flatMap(([words, limit]) =>
      limit === undefined ? [] : `${words} ${limit.toLocaleString("en", { maximumFractionDigits: 12 })}`,
    )
    .join(", ");
}
