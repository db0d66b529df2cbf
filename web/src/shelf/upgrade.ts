// What an earlier release stored, in today's form. Every document passes through here, from storage or from a file.

import type { Act, Action, Pos, Rows } from "ninefold/types";
import type { Contents } from "./doc";
import type { Patch } from "./patch";

type Move = [Act, Pos];

/** Kind `mines`, of release 0.1.0. Its first click was part of the board, and its moves had no times. */
interface OldGame {
  title: string;
  board?: { solution: Rows; start: Pos };
  moves: Move[];
}

/** A damaged document is left as it is, to be listed as unreadable. */
export function upgraded<C extends Contents>(contents: C): C {
  if (contents.kind !== "mines") return contents;
  try {
    const { board, moves, ...rest } = contents.state as OldGame;
    const actions = [...startOf(board), ...moves.map(actionOf)];
    const state = { ...rest, ...(board && { board: { solution: board.solution } }), actions };
    return {
      ...contents,
      kind: "game",
      state,
      done: contents.done.map(stepOf),
      undone: contents.undone.map(stepOf),
    };
  } catch {
    return contents;
  }
}

function actionOf([act, at]: Move): Action {
  return { do: act, at };
}

function startOf(board: OldGame["board"]): Action[] {
  return board ? [{ do: "open", at: board.start }] : [];
}

/** A step set or removed the board of a game with no moves, or spliced the moves, or touched neither. */
function stepOf(step: Patch): Patch {
  const { board, moves, ...rest } = (step as { in: Record<string, Patch> }).in;
  if (board) {
    const { to } = board as { to?: OldGame["board"] };
    return {
      in: { ...rest, board: to ? { to: { solution: to.solution } } : {}, actions: { to: startOf(to) } },
    };
  }
  if (!moves) return step;
  const { at, cut, put } = moves as { at: number; cut: number; put: Move[] };
  return { in: { ...rest, actions: { at: at + 1, cut, put: put.map(actionOf) } } };
}
