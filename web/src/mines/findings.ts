// What a review found: the three things that mattered most, the marks on the timeline, the figures, and the rest.

import type { Judged, Point, Review, Spent } from "ninefold/types";
import { addButton, counted, created, element } from "../dom";
import { on } from "../notice";
import { capitalised, placeName } from "../puzzles";
import type { Playback } from "./playback";

type Jump = (action: number) => void;

export function showFindings(review: Review, playback: Playback, jump: Jump): void {
  const clicks = [...review.moves, ...review.flags].sort((one, other) => one.action - other.action);
  listRemarks("#mines-points", review.points, jump);
  listTerms("#mines-figures", figuresOf(review));
  listTerms(
    "#mines-spent",
    review.spent.map(({ took, pattern, clicks, seconds }) => [
      capitalised(pattern ?? took.replace("-", " ")),
      [counted(clicks, "click"), ...(seconds == null ? [] : [`${seconds.toFixed(1)} s`])].join(", "),
    ]),
  );
  listRemarks("#mines-risks", clicks.filter(riskOf), jump);
  listRemarks("#mines-pauses", review.pauses, jump);
  listRemarks(
    "#mines-waste",
    review.waste.map(({ at, clicks, action }) => ({
      action,
      text: `${counted(clicks, "click")} too many at ${placeName(at)}.`,
    })),
    jump,
  );
  markTimeline(clicks, playback, jump);
}

/** Offers a drill on each pattern that was missed, and on the one that took longest. */
export function offerDrills({ spent }: Review, drill: (pattern: string) => unknown): void {
  const patterns = spent.filter(({ pattern }) => pattern != null);
  const pace = ({ seconds = 0, clicks }: Spent) => seconds / Math.max(clicks, 1);
  const [slowest] = patterns.filter(pace).sort((one, other) => pace(other) - pace(one));
  const host = element("#mines-drills");
  host.replaceChildren();
  for (const { pattern = "", missed } of patterns.filter((each) => each.missed > 0 || each === slowest))
    on(addButton(host, `Drill ${pattern} (${missed > 0 ? "missed" : "slowest"})`), "click", () =>
      drill(pattern),
    );
}

function riskOf({ mistake, took }: Judged): "mistake" | "guess" | undefined {
  return mistake ? "mistake" : took === "guess" ? "guess" : undefined;
}

function figuresOf(review: Review): [string, string | undefined][] {
  const { time, three_bv, three_bv_done, three_bv_per_second, left, right, chords, efficiency } = review;
  return [
    ["Time", time == null ? undefined : `${time.toFixed(2)} s`],
    ["3BV", three_bv_done === three_bv ? String(three_bv) : `${three_bv_done} of ${three_bv}`],
    ["3BV/s", three_bv_per_second?.toFixed(2)],
    ["Clicks", `${left + right + chords}: ${left} left, ${right} right, ${counted(chords, "chord")}`],
    ["Efficiency", efficiency == null ? undefined : `${Math.round(efficiency * 100)}%`],
    ["Fewest clicks", review.fewest_clicks?.toString()],
  ];
}

function listTerms(selector: string, terms: [string, string | undefined][]): void {
  const known = terms.flatMap(([term, value]) => (value ? [created("dt", term), created("dd", value)] : []));
  element(selector).replaceChildren(...known);
}

/** A remark on an action is a button that leads to it. */
function listRemarks(selector: string, remarks: Point[], jump: Jump): void {
  const items = remarks.map(({ text, action }) => {
    const item = created("li", action == null ? text : "");
    if (action != null) on(addButton(item, text), "click", () => jump(action));
    return item;
  });
  element(selector).replaceChildren(...items);
}

function markTimeline(clicks: Judged[], playback: Playback, jump: Jump): void {
  const line = element("#mines-marks");
  const share = (index: number) => (100 * playback.timeOf(index)) / (playback.duration || 1);
  const mark = (kind: string, { action, text }: Judged, from: number) => {
    // The keyboard reaches the same moments through the lists.
    const button = Object.assign(addButton(line, ""), { className: kind, title: text, tabIndex: -1 });
    button.ariaLabel = `${capitalised(kind)} at click ${action + 1}`;
    button.style.left = `${share(from)}%`;
    if (from < action) button.style.width = `${share(action) - share(from)}%`;
    on(button, "click", () => jump(action));
  };
  line.replaceChildren();
  for (const click of clicks) if (click.pause) mark("pause", click, click.action - 1);
  for (const click of clicks) {
    const risk = riskOf(click);
    if (risk) mark(risk, click, click.action);
  }
}
