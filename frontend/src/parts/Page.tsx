/** The furniture of a page: its heading, tabs, sections and figures. */

import { useId, type CSSProperties, type ReactNode } from "react";
import { Link, useLocation } from "wouter";

interface HeadingProps {
  title: string;
  eyebrow?: ReactNode;
  lede?: ReactNode;
  children?: ReactNode;
}

export function Heading({ title, eyebrow, lede, children }: HeadingProps) {
  return (
    <div className="row apart low">
      <title>{`${title} · Leniarium`}</title>
      <div className="stack tight">
        {eyebrow && <p className="eyebrow">{eyebrow}</p>}
        <h1>{title}</h1>
        {lede && <p className="lede">{lede}</p>}
      </div>
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Tabs({ label, links }: { label: string; links: Record<string, string> }) {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {Object.entries(links).map(([text, href]) => (
        <Link key={href} href={href} aria-current={href === location ? "page" : undefined}>
          {text}
        </Link>
      ))}
    </nav>
  );
}

interface SectionProps {
  title: string;
  look?: "card" | "ruled";
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, look = "card", aside, children }: SectionProps) {
  const heading = useId();
  return (
    <section className={`stack ${look}`} aria-labelledby={heading}>
      <div className="row apart">
        <h2 id={heading}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Named figures. Those that are undefined are left out. */
export function Facts({ facts, grand }: { facts: Record<string, ReactNode>; grand?: boolean }) {
  return (
    <dl className={grand ? "facts grand" : "facts"}>
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function hued(hue: string): CSSProperties {
  return { "--hue": hue } as CSSProperties;
}

export function Tag({ hue, children }: { hue: string; children: ReactNode }) {
  return (
    <span className="tag" style={hued(hue)}>
      {children}
    </span>
  );
}

export function Table({ label, head, children }: { label: string; head: ReactNode[]; children: ReactNode }) {
  return (
    <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {head.map((words, column) => (
              <th key={column} scope="col">
                {words}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
