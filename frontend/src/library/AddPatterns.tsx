import { Sprout, Upload } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, rawBody } from "../api/client";
import type { Schemas } from "../api/types";
import { FileButton, Input, TextArea } from "../parts/Fields";
import { Section } from "../parts/Page";
import { Fault, Loading } from "../parts/States";
import { Drawer } from "../specimens/Drawer";
import { Specimen } from "../specimens/Specimen";
import { counted, figure } from "../wording";

function Added({ items, added }: Schemas["Addition"]) {
  const cards = [...new Map(items.map((card) => [card.individual_id, card])).values()];
  const known = items.length - added;
  return (
    <Section
      look="ruled"
      title={`${counted(added, "pattern")} added${known ? `, and ${figure(known)} already here` : ""}`}
      aside={
        cards.length > 0 && (
          <Link
            className="button"
            href={`/launch?founders=${cards.map((card) => card.individual_id).join(",")}`}
          >
            <Sprout />
            Breed from these
          </Link>
        )
      }
    >
      <Drawer items={cards}>{(card) => <Specimen key={card.individual_id} card={card} />}</Drawer>
    </Section>
  );
}

export function AddPatterns() {
  const [text, setText] = useState("");
  const [rule, setRule] = useState("");
  const upload = api.useMutation("post", "/api/library");
  const send = (file: Blob) =>
    upload.mutate({ ...rawBody(file), params: { query: { rule: rule.trim() || undefined } } });
  return (
    <div className="stack loose">
      <form
        className="stack narrow"
        onSubmit={(event) => {
          event.preventDefault();
          send(new Blob([text]));
        }}
      >
        <TextArea
          label="Paste patterns"
          help="Chan’s JSON, a “found” file, the clipboard of his program, lines from his web version, or a grid as CSV. A file may also be a .npy grid."
          rows={7}
          spellCheck={false}
          placeholder='{"name": "…", "params": {"R": 13, "T": 10, "b": "1", "m": 0.15, "s": 0.015}, "cells": "…"}'
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Input
          label="Rule for a bare grid"
          help="CSV and .npy hold only cells, so they need a rule, such as R=13 T=10 b=1 m=0.15 s=0.015."
          value={rule}
          onChange={({ target }) => setRule(target.value)}
        />
        <div className="row">
          <button className="primary" disabled={!text.trim() || upload.isPending}>
            Add to the library
          </button>
          <FileButton onFile={send}>
            <Upload />
            Upload a file
          </FileButton>
        </div>
        <Fault error={upload.error} />
      </form>
      {upload.isPending && <Loading>Reading the patterns, and watching each one live…</Loading>}
      {upload.data && <Added {...upload.data} />}
    </div>
  );
}
