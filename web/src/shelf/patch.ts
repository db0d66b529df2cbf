// The difference between two JSON values. One history of these serves every kind of document.

/** A new value; a splice of a string or a list; or patches to some members. No `to` removes a key. */
export type Patch =
  { at: number; cut: number; put: string | unknown[] } | { in: Record<string, Patch> } | { to?: unknown };

type Members = Record<string, unknown>;

/** What turns `from` into `to`, or nothing if they are equal. */
export function diff(from: unknown, to: unknown): Patch | undefined {
  if (from === to) return undefined;
  if (typeof from === "string" && typeof to === "string") return splice(from, to);
  if (!hasMembers(from) || !hasMembers(to) || Array.isArray(from) !== Array.isArray(to)) return { to };
  if (Array.isArray(from) && Array.isArray(to) && from.length !== to.length) return splice(from, to);
  const changes = Object.keys({ ...from, ...to }).flatMap((key) => {
    const patch = diff(from[key], to[key]);
    return patch ? [[key, patch] as const] : [];
  });
  return changes.length > 0 ? { in: Object.fromEntries(changes) } : undefined;
}

export function same(one: unknown, other: unknown): boolean {
  return diff(one, other) === undefined;
}

/** Leaves `value` as it is, and shares with it whatever the patch does not touch. */
export function apply(value: unknown, patch: Patch): unknown {
  if ("at" in patch) {
    const [whole, put] = [value, patch.put] as [string, string];
    return whole.slice(0, patch.at).concat(put, whole.slice(patch.at + patch.cut));
  }
  if (!("in" in patch)) return patch.to;
  const patched = (member: unknown, key: string | number) => {
    const inner = patch.in[key];
    return inner ? apply(member, inner) : member;
  };
  if (Array.isArray(value)) return value.map(patched);
  const members = value as Members;
  const entries = Object.keys({ ...members, ...patch.in }).map((key) => [key, patched(members[key], key)]);
  return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
}

function hasMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null;
}

function splice(from: string | unknown[], to: string | unknown[]): Patch {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  const equal = typeof from === "string" ? Object.is : same;
  while (head < shorter && equal(from[head], to[head])) head++;
  while (head + tail < shorter && equal(from.at(-1 - tail), to.at(-1 - tail))) tail++;
  return { at: head, cut: from.length - head - tail, put: to.slice(head, to.length - tail) };
}
