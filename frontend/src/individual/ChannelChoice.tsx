import { range } from "d3-array";
import type { Rule } from "../api/types";
import { Segments } from "../parts/Fields";

interface Props {
  rule: Rule;
  /** From 0. Left out, all of them. */
  channel?: number;
  onChange: (channel?: number) => void;
}

/** Shows all channels in colour, or one alone. A rule of one channel has no choice. */
export function ChannelChoice({ rule, channel, onChange }: Props) {
  const channels = 1 + Math.max(...rule.kernels.flatMap(({ source, target }) => [source, target]));
  if (channels === 1) return null;
  return (
    <Segments
      label="Channel"
      options={["all", ...range(1, channels + 1).map(String)]}
      value={channel === undefined ? "all" : String(channel + 1)}
      onChange={(choice) => onChange(choice === "all" ? undefined : Number(choice) - 1)}
    />
  );
}
