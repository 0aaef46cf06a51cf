import { memo, useEffect, useRef, useState } from "react";
import { reconnections } from "../api/connection";
import { pictureUrl, type Subject } from "../api/pictures";
import { useSignal } from "../parts/signal";
import { motion } from "../shell/preferences";
import { useAnimation } from "./useAnimation";
import "./specimens.css";

const DWELL = 200; // milliseconds in view before an animation is worth asking for

interface Props {
  subject: Subject;
  pixels?: number;
  /** Fetch its animation ahead of others, even while it is out of view. */
  eager?: boolean;
}

function useDwelling() {
  const ref = useRef<HTMLSpanElement>(null);
  const [dwelling, setDwelling] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)?.isIntersecting) timer = window.setTimeout(() => setDwelling(true), DWELL);
      else setDwelling(false);
    });
    if (ref.current) observer.observe(ref.current);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, []);
  return [ref, dwelling] as const;
}

/** A pattern on dark glass: still at first, and moving as soon as its animation is here. */
export const Plate = memo(function Plate({ subject, pixels, eager = false }: Props) {
  const [ref, dwelling] = useDwelling();
  const moving = useSignal(motion);
  const attempt = useSignal(reconnections);
  const animation = useAnimation(
    pictureUrl(subject, "animation", pixels),
    moving && (eager || dwelling),
    +eager,
  );
  const film = moving ? animation : undefined;
  return (
    <span ref={ref} className="plate">
      <img
        key={attempt}
        src={film ?? pictureUrl(subject, "thumbnail", pixels)}
        alt=""
        loading={eager ? "eager" : "lazy"}
        fetchPriority="low"
        decoding={eager ? "auto" : "async"}
        data-moving={film !== undefined}
      />
    </span>
  );
});
