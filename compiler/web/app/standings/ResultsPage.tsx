/**
 * Shows parts of the page that the job `report` writes. A shadow root keeps its styles apart from the
 * app's, and each name that is a link becomes a button. The engine has escaped all of the users' text.
 */
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Answer } from "../../engine/types";
import { textOf } from "../event/files";
import additions from "./page.css" with { type: "text" };

/** A player or a team, and the id of their card on the page. */
export interface Person {
  name: string;
  card: string;
}

export function usePage(answer: Answer | undefined): Document | undefined {
  return useMemo(
    () => answer && new DOMParser().parseFromString(textOf(answer.text), "text/html"),
    [answer],
  );
}

interface Props {
  page: Document;
  /** A selector for what is shown. */
  part: string;
  picked?: Person[];
  /** It must be stable. */
  onPick?: (person: Person) => void;
}

const targetOf = (link: Element) => link.getAttribute("href")?.slice(1) ?? "";

/** Its links to its own sections must not change the app's address. */
function keepLinksInside(root: ShadowRoot): void {
  for (const link of root.querySelectorAll("a"))
    link.onclick = (event) => {
      event.preventDefault();
      root.getElementById(targetOf(link))?.scrollIntoView();
    };
}

/** The page leads with the pairings, which the app has another screen for. */
function leadWithTables(root: ShadowRoot): void {
  for (const pairings of root.querySelectorAll('section[id$=".pairings"]')) {
    const division = pairings.parentElement;
    division?.insertBefore(pairings, division.querySelector(':scope > [id$=".names"]'));
  }
}

function makeNamesButtons(root: ShadowRoot, onPick: Props["onPick"]): void {
  for (const link of root.querySelectorAll("a.who")) {
    const button = document.createElement("button");
    const person = { name: link.textContent, card: targetOf(link) };
    button.className = "who";
    button.onclick = () => {
      onPick?.(person);
      // On a phone, the explanation would cover it.
      requestAnimationFrame(() => button.scrollIntoView({ block: "nearest" }));
    };
    button.append(...link.childNodes);
    link.replaceWith(button);
  }
}

export function ResultsPage({ page, part, picked, onPick }: Props) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    const style = document.createElement("style");
    style.textContent = (page.querySelector("style")?.textContent ?? "") + additions;
    const parts = [...page.querySelectorAll(part)].map((each) => each.cloneNode(true));
    root.replaceChildren(style, ...parts);
    for (const unwanted of root.querySelectorAll(".division .person, .head a, a[name]"))
      unwanted.remove();
    leadWithTables(root);
    makeNamesButtons(root, onPick);
    keepLinksInside(root);
  }, [page, part, onPick]);
  useLayoutEffect(() => {
    for (const button of host.current?.shadowRoot?.querySelectorAll("button") ?? [])
      button.ariaPressed = String(picked?.some(({ name }) => name === button.textContent) ?? false);
  }, [page, part, picked]);
  return <div ref={host} />;
}
