import { Star } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Card } from "../api/types";
import { Tag } from "../parts/Page";
import { figure, sentence } from "../wording";
import { hueOf } from "./hues";
import { Plate } from "./Plate";

export function nameOf(card: Card): string {
  return card.name || `No. ${card.individual_id}`;
}

function summary({ rejection, behaviour, statistics, ...card }: Card): string {
  if (rejection) return sentence(rejection);
  if (!behaviour) return `${sentence(card.class)} · mass ${figure(statistics.mass)}`;
  const { name, speed, period, symmetry } = behaviour;
  if (name === "dividing" || name === "emitting") return `${sentence(name)} · every ${figure(period)} T`;
  if (name === "gliding" || name === "wandering") return `${sentence(name)} · ${figure(speed)} R/T`;
  return symmetry === 1 ? sentence(name) : `${sentence(name)} · ${symmetry ? `${symmetry}-fold` : "round"}`;
}

interface Props {
  card: Card;
  /** Words under the name, in place of its summary. */
  caption?: string;
  /** Controls laid over the glass. */
  children?: ReactNode;
}

export function Specimen({ card, caption = summary(card), children }: Props) {
  return (
    <article className="specimen">
      <Link href={`/individuals/${card.individual_id}`}>
        <Plate subject={card.individual_id} />
        <span className="name">
          <span>{nameOf(card)}</span>
          {card.starred && <Star role="img" aria-label="Starred" />}
        </span>
      </Link>
      <p title={caption}>{caption}</p>
      {card.label && (
        <span className="labelled">
          <Tag hue={hueOf(card.label)}>
            <span className="unseen">Labelled </span>
            {card.label}
          </Tag>
        </span>
      )}
      {children}
    </article>
  );
}
