// The chosen racers' boards, chart and time line, kept in step.

import { identity } from "../../game/identity.js";
import { api, path } from "../../net/http.js";
import { toast } from "../../ui/announce.js";
import { fill, h } from "../../ui/dom.js";
import { raceTime } from "../../ui/format.js";
import { scoreChart, turningMarks } from "./chart.js";
import { Pane } from "./pane.js";
import { racerList } from "./racers.js";
import { Run } from "./run.js";
import { Transport } from "./transport.js";

/** @import { Result, ResultRow } from "../../protocol.js" */
/** @import { Deal } from "./run.js" */

/** One for each board that can be shown. Players' own hues may be too alike for a chart. */
const HUES = [168, 28, 275, 212];
const BOARD_WIDTH = 360;

export class Theatre {
  /** In the order of choosing. @type {ResultRow[]} */
  #chosen = [];
  /** In the order of the result. @type {Pane[]} */
  #panes = [];
  #boards = h("div", { class: "panes" });
  #chart = scoreChart((share) => this.#transport.seek(share * this.#transport.end));
  #transport;
  #racers;
  #result;
  #deal;
  #signal;

  /**
   * @param {Result} result
   * @param {Deal} deal
   * @param {AbortSignal} signal
   */
  constructor(result, deal, signal) {
    this.#result = result;
    this.#deal = deal;
    this.#signal = signal;
    this.#racers = racerList(result, (row, shown) =>
      shown ? this.#add(row).catch((error) => toast(error.message)) : this.#drop(row),
    );
    /** @type {(time: number, jumped: boolean) => void} */
    const onTime = (time, jumped) => this.#showTime(time, jumped);
    this.#transport = new Transport({ speed: 4, describe: raceTime, onTime }, signal);
    this.elements = [
      h("div", { class: "theatre" }, this.#boards, this.#transport.element),
      h("div", { class: "figures" }, this.#chart.element, this.#racers.element),
    ];
    signal.addEventListener("abort", () => this.#panes.forEach((pane) => pane.close()));
  }

  /** Shows this player, the viewer and the leaders, as far as they fit. @param {string} [player] */
  async open(player) {
    const rows = this.#result.rows.filter((row) => !row.erased);
    const first = [player, identity.player].flatMap((id) => rows.filter((r) => r.player === id));
    const count = Math.max(2, Math.min(Math.floor(innerWidth / BOARD_WIDTH), HUES.length));
    await Promise.all([...new Set([...first, ...rows])].slice(0, count).map((r) => this.#add(r)));
    this.#arrange();
  }

  /** @param {ResultRow} row */
  async #add(row) {
    if (this.#chosen.length === HUES.length) this.#drop(this.#chosen[HUES.length - 1]);
    this.#chosen.push(row);
    this.#racers.mark(this.#chosen);
    const result = this.#result;
    const { actions } = await api(path`api/races/${result.race}/runs/${row.player}`).catch(
      (error) => {
        this.#drop(row);
        throw error;
      },
    );
    const wanted = this.#chosen.includes(row) && !this.#panes.some((pane) => pane.row === row);
    if (!wanted || this.#signal.aborted) return;
    const [hue] = HUES.filter((free) => this.#panes.every((pane) => pane.hue !== free));
    const pane = new Pane(
      { result, row, hue, run: new Run(this.#deal, actions) },
      { seek: (time) => this.#transport.seek(time), onReview: () => this.#arrange() },
    );
    this.#panes.push(pane);
    this.#panes.sort((a, b) => result.rows.indexOf(a.row) - result.rows.indexOf(b.row));
    this.#arrange();
  }

  /** @param {ResultRow} row */
  #drop(row) {
    this.#chosen = this.#chosen.filter((other) => other !== row);
    this.#racers.mark(this.#chosen);
    this.#panes.find((pane) => pane.row === row)?.close();
    this.#panes = this.#panes.filter((pane) => pane.row !== row);
    this.#arrange();
  }

  #arrange() {
    const panes = this.#panes;
    const nobody = h("p", { class: "note" }, "Tick a racer in the result to see their board.");
    fill(this.#boards, this.#chosen.length ? panes.map((pane) => pane.element) : nobody);
    this.#transport.setStops(panes.flatMap(({ run }) => run.frames.map(({ at }) => at)));
    const end = Math.max(1, this.#transport.end);
    this.#chart.draw(panes, end);
    this.#transport.marks.replaceChildren(...turningMarks(panes, end));
  }

  /** @type {(time: number, jumped: boolean) => void} */
  #showTime(time, jumped) {
    for (const pane of this.#panes) pane.show(time, jumped);
    this.#chart.showTime(time / Math.max(1, this.#transport.end));
  }
}
