import { Moon, Pause, Play, Sun } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { online } from "../api/connection";
import { useSignal } from "../parts/signal";
import { Notice } from "../parts/States";
import { Boundary } from "./Boundary";
import { dark, motion } from "./preferences";
import { SignedIn } from "./SignIn";
import { Toast } from "./Toast";
import "./shell.css";

const PLACES = { Runs: "/runs", Studies: "/studies", Library: "/library", Launch: "/launch" };

function Masthead() {
  const [location] = useLocation();
  const [isDark, moving] = [useSignal(dark), useSignal(motion)];
  const motionWords = moving ? "Hold the animals still" : "Let the animals move";
  const themeWords = isDark ? "Use the light theme" : "Use the dark theme";
  return (
    <header className="masthead">
      <a className="skip button" href="#content">
        Skip to the content
      </a>
      <Link className="wordmark" href="/" aria-label="Leniarium">
        <img src="/favicon.svg" alt="" width={28} height={28} />
        <span>Leniarium</span>
      </Link>
      <nav className="tabs" aria-label="Main">
        {Object.entries(PLACES).map(([name, href]) => (
          <Link key={href} href={href} aria-current={location.startsWith(href) || undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <div>
        <button className="quiet" aria-label={motionWords} title={motionWords} onClick={motion.toggle}>
          {moving ? <Pause /> : <Play />}
        </button>
        <button className="quiet" aria-label={themeWords} title={themeWords} onClick={dark.toggle}>
          {isDark ? <Sun /> : <Moon />}
        </button>
      </div>
    </header>
  );
}

export function Shell({ children }: { children: ReactNode }) {
  const [location] = useLocation();
  const connected = useSignal(online);
  const main = useRef<HTMLElement>(null);

  // Tabs of one thing keep the focus and the scroll; a link to another thing starts at its top.
  const thing = /^\/[^/]*(\/\d+)?/.exec(location)?.[0];
  const shown = useRef(thing);
  useEffect(() => {
    if (shown.current === thing) return;
    shown.current = thing;
    main.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [thing]);

  return (
    <>
      <Masthead />
      <main id="content" ref={main} tabIndex={-1}>
        {!connected && (
          <div className="outage">
            <Notice>The server is not answering. This page will carry on by itself when it is back.</Notice>
          </div>
        )}
        <Boundary key={thing}>
          <SignedIn>{children}</SignedIn>
        </Boundary>
      </main>
      <footer className="colophon">
        Lenia is Bert Chan’s continuous cellular automaton. <a href="/docs">REST API</a>
      </footer>
      <Toast />
    </>
  );
}
