import { Pause, Play } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { api, FIXED } from "../api/client";
import { useSignal } from "../parts/signal";
import { motion } from "../shell/preferences";
import { paint, type Film } from "./film";

const FRAMES_A_SECOND = 30;

/** Calls `tick` for each frame while it plays. It follows the page's motion switch until it is told otherwise. */
export function usePlayback(tick: () => void) {
  const moving = useSignal(motion);
  const [choice, setChoice] = useState<{ moving: boolean; playing: boolean }>();
  const playing = choice?.moving === moving ? choice.playing : moving;
  const onTick = useEffectEvent(tick);
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => document.hidden || onTick(), 1000 / FRAMES_A_SECOND);
    return () => clearInterval(timer);
  }, [playing]);
  return { playing, setPlaying: (on: boolean) => setChoice({ moving, playing: on }) };
}

export function PlayButton({ playing, setPlaying }: ReturnType<typeof usePlayback>) {
  return (
    <button className="primary" aria-label={playing ? "Pause" : "Play"} onClick={() => setPlaying(!playing)}>
      {playing ? <Pause /> : <Play />}
    </button>
  );
}

interface Props {
  label: string;
  /** While there is none, the last frame stays. */
  film?: Film;
  frame: number;
  channel?: number;
}

export function Screen({ label, film, frame, channel }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = api.useQuery("get", "/api/palette", {}, FIXED).data;
  const lamps = api.useQuery("get", "/api/lamps", {}, FIXED).data;
  useEffect(() => {
    if (!canvas.current || !film || !palette || !lamps) return;
    const [, , height = 1, width = 1] = film.shape;
    const cells = new OffscreenCanvas(width, height);
    cells
      .getContext("2d")
      ?.putImageData(new ImageData(paint(film, frame, { palette, lamps }, channel), width), 0, 0);
    const pen = canvas.current.getContext("2d");
    if (!pen) return;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(cells, 0, 0, canvas.current.width, canvas.current.height);
  }, [film, frame, channel, palette, lamps]);
  return (
    <div className="plate screen" aria-busy={!film}>
      <canvas ref={canvas} width={384} height={384} role="img" aria-label={label} />
    </div>
  );
}
