// The service worker. It keeps one whole copy of the site, and answers from that when the server does not.

/** Given by web/build. */
declare const FILES: string;
declare const CHECKSUM: string;

// TypeScript cannot have a page's types and a service worker's in one program, so these are the few in use.
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;
declare function addEventListener(
  type: "install" | "activate" | "fetch",
  listener: (event: {
    request: Request;
    waitUntil(work: Promise<unknown>): void;
    respondWith(response: Promise<Response>): void;
  }) => void,
): void;

/** How many milliseconds the server has to start its answer. */
const PATIENCE = 4000;
const FAMILY = `ninefold ${registration.scope} `;
const CACHE = FAMILY + CHECKSUM;

async function install(): Promise<void> {
  const requests = FILES.split(" ").map(
    (name) => new Request(name.replace("index.html", "."), { cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  const fetched = fetch(request).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  return Promise.race([fetched, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
