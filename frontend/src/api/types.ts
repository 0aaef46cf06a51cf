import type { Readable } from "openapi-typescript-helpers";
import type { components, paths } from "./schema.gen";

/** The schemas as the client gives them back. */
export type Schemas = Readable<components["schemas"]>;
export type ArchiveMap = Schemas["ArchiveMap"];
export type Card = Schemas["Card"];
export type Individual = Schemas["Individual"];
export type Kernel = Schemas["Kernel"];
export type Labelling = Schemas["Labelling"];
export type Rule = Schemas["Rule"];
export type Run = Schemas["Run"];
export type Study = Schemas["Study"];
export type StudyReport = Schemas["StudyReport"];
export type Plan = Schemas["Plan"];
export type Label = Schemas["NewLabel"]["label"];
export type Listing = NonNullable<paths["/api/library"]["get"]["parameters"]["query"]>;
export type FormFilters = paths["/api/individuals/{individual_id}/form/label"]["put"]["parameters"]["query"];
export type Collection = paths["/api/collections/{collection}"]["get"]["parameters"]["path"]["collection"];

/** What a request can fail with. */
export type Failure = Error | Schemas["Problem"];
