// The racers' scores over time. Pressing or dragging on it moves the time line.

import { TOP_SCORE } from "../../game/rules.js";
import { h, svg } from "../../ui/dom.js";
import { clockTime } from "../../ui/format.js";

/** @import { Pane } from "./pane.js" */

/** @param {(share: number) => void} onPoint Given how far along the time the pointer is, 0 to 1. */
export function scoreChart(onPoint) {
  const playhead = h("div", { class: "playhead" });
  const plot = h("div", { class: "plot" });
  const times = h("div", { class: "times muted number" });
  const legend = h("ul", { class: "plain-list row legend small" });
  const scores = h(
    "div",
    { class: "scores muted" },
    h("span", null, TOP_SCORE),
    h("span", null, 0),
  );
  const label = "Each racer's score over time";
  const element = h(
    "section",
    { class: "panel stack" },
    h("h2", null, "Cards home and turned up"),
    h("div", { class: "chart", role: "img", "aria-label": label }, scores, plot, times),
    legend,
  );

  /** @param {PointerEvent} event */
  const point = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    onPoint((clientX - left) / width);
  };
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    point(event);
  });
  plot.addEventListener("pointermove", (e) => plot.hasPointerCapture(e.pointerId) && point(e));

  /** @type {(panes: Pane[], end: number) => void} */
  function draw(panes, end) {
    const frame = { viewBox: `0 0 1000 ${TOP_SCORE}`, preserveAspectRatio: "none" };
    const lines = panes.map(({ run, hue }) => {
      const steps = run.frames.map(({ at, score }) => `H${(1000 * at) / end}V${TOP_SCORE - score}`);
      return svg("path", { d: `M0 ${TOP_SCORE}${steps.join("")}`, "--hue": hue });
    });
    const marks = turningMarks(panes, end);
    plot.replaceChildren(svg("svg", frame, lines), playhead, ...marks);
    times.replaceChildren(...[0, end / 2, end].map((time) => h("span", null, clockTime(time))));
    legend.replaceChildren(
      ...panes.map(({ row, hue }) => h("li", { "--hue": hue }, h("bdi", null, row.name))),
    );
    if (marks.length) legend.append(h("li", { class: "turn-key" }, "The move that lost"));
  }

  /** @param {number} share */
  const showTime = (share) => playhead.style.setProperty("--at", String(share));
  return { element, draw, showTime };
}

/** A mark for each move that lost the deal. @type {(panes: Pane[], end: number) => HTMLElement[]} */
export const turningMarks = (panes, end) =>
  panes.flatMap(({ run, turn, hue, row }) => {
    if (turn === null) return [];
    const { at, score } = run.frames[turn];
    const place = { "--at": at / end, "--score": score / TOP_SCORE, "--hue": hue };
    return h("span", { class: "turn", title: `${row.name} loses the deal`, ...place });
  });
