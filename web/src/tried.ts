/** What `work` gives, or nothing if it throws. It is for failures that nobody needs to hear of. */
export function tried<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
