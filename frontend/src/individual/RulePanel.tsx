import type { Rule, Schemas } from "../api/types";
import { Lines, zipped } from "../charts/Lines";
import { Section, Table } from "../parts/Page";
import { figure } from "../wording";

function exact(value: number): number {
  return Number(value.toPrecision(5));
}

export function RuleTable({ rule }: { rule: Rule }) {
  const several = rule.kernels.length > 1;
  const scaled = several || rule.kernels.some(({ radius }) => radius !== 1);
  return (
    <div className="stack tight">
      <p>
        R = {exact(rule.R)}, T = {exact(rule.T)}, {rule.growth} growth
      </p>
      <Table
        label="Kernels"
        head={["Kernel", "μ", "σ", "Rings", "Core", ...(scaled ? ["Weight", "Radius", "Channels"] : [])]}
      >
        {rule.kernels.map((kernel, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            <td>{exact(kernel.mu)}</td>
            <td>{exact(kernel.sigma)}</td>
            <td>{kernel.rings.map(figure).join(", ")}</td>
            <td>{kernel.core}</td>
            {scaled && (
              <>
                <td>{figure(kernel.weight)}</td>
                <td>{figure(kernel.radius)}</td>
                <td>
                  {kernel.source + 1} → {kernel.target + 1}
                </td>
              </>
            )}
          </tr>
        ))}
      </Table>
    </div>
  );
}

export function Curves({ curves }: { curves: Schemas["KernelCurves"][] }) {
  const series = (x: "r" | "u", y: "height" | "growth") =>
    curves.map((curve, index) => ({ name: `Kernel ${index + 1}`, points: zipped(curve[x], curve[y]) }));
  return (
    <>
      <Section title="Kernel">
        <Lines
          label="The kernel's height, from the centre out"
          across="distance, in R"
          series={series("r", "height")}
        />
      </Section>
      <Section title="Growth">
        <Lines label="Growth against potential" across="potential" series={series("u", "growth")} />
      </Section>
    </>
  );
}
