// The browser's storage. A write adds a version under a new key and removes only the versions that it was built
// on. So it needs no lock and no read, and two windows that build on the same version leave both of theirs.

import { tried } from "../tried";
import type { Version } from "./doc";
import { upgraded } from "./upgrade";

const NAME = "ninefold";
const RESCUED = "ninefold.rescued.";

/** Not a `File`, which private windows cannot always store. */
export interface StoredFile {
  name: string;
  type: string;
  bytes: ArrayBuffer;
}

interface Write {
  version?: Version;
  /** Stored under the key that `version` gives. */
  file?: StoredFile;
  removed: string[];
  removedFile?: string;
}

export class Store {
  private database: IDBDatabase | undefined;

  /** The stored versions. Those among `known` are not read again. */
  async read(known: Map<string, Version>): Promise<Version[]> {
    const versions = (await this.connect()).transaction("versions").objectStore("versions");
    const keys = await outcome(versions.getAllKeys());
    return Promise.all(
      keys.map((key) => known.get(String(key)) ?? outcome<Version>(versions.get(key)).then(upgraded)),
    );
  }

  async file(key: string): Promise<StoredFile | undefined> {
    return outcome((await this.connect()).transaction("files").objectStore("files").get(key));
  }

  /** All or nothing. */
  async write({ version, file, removed, removedFile }: Write): Promise<void> {
    const transaction = (this.database ?? (await this.connect())).transaction(
      ["versions", "files"],
      "readwrite",
    );
    const [versions, files] = [transaction.objectStore("versions"), transaction.objectStore("files")];
    // What is added goes first, so that if it throws, nothing has been removed.
    if (file) files.put(file, version?.file);
    if (version) versions.put(version);
    for (const key of removed) versions.delete(key);
    if (removedFile) files.delete(removedFile);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    // Where `localStorage` is refused, nothing was left in it.
    for (const key of version ? [...removed, version.key] : removed)
      tried(() => localStorage.removeItem(RESCUED + key));
  }

  /** A closing page cannot wait for the database, so it leaves what is unconfirmed in `localStorage`. */
  leave({ version, removed }: Write): void {
    // If this fails, the write to the database is under way, or its failure has been reported.
    tried(() => localStorage.setItem(RESCUED + version?.key, JSON.stringify({ version, removed })));
  }

  /** What closing pages left. */
  left(): { version: Version; removed: string[] }[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(RESCUED));
      const writes = keys.map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
      return writes.map(({ version, removed }) => ({ version: upgraded(version), removed }));
    } catch {
      return [];
    }
  }

  private async connect(): Promise<IDBDatabase> {
    if (this.database) return this.database;
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("versions", { keyPath: "key" });
      request.result.createObjectStore("files");
    };
    const database = await outcome(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.database = undefined;
    };
    this.database = database;
    return database;
  }
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
