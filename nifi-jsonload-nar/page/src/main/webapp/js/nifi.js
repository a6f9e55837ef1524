// NiFi's REST API, which is all that the page calls.

/** The path is relative, so that it holds behind a proxy that adds one of its own. */
const BASE = new URL("../nifi-api/", document.baseURI);
const TOKEN_COOKIE = "__Secure-Request-Token=";
const FIRST_PAUSE_MILLIS = 20;
const LONGEST_PAUSE_MILLIS = 500;

const query = new URLSearchParams(window.location.search);
export const processorId = query.get("id") ?? "";
const processorPath = `processors/${encodeURIComponent(processorId)}`;
const disconnectedNodeAcknowledged = query.get("disconnectedNodeAcknowledged") === "true";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function send(method, path, body) {
  const token = document.cookie.split("; ").find((cookie) => cookie.startsWith(TOKEN_COOKIE));
  const response = await fetch(new URL(path, BASE), {
    method,
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { "Request-Token": token.slice(TOKEN_COOKIE.length) }),
    },
    body: body ? JSON.stringify(body) : null,
  }).catch(() => {
    throw new Error("NiFi does not answer.");
  });
  if (response.status === 401) {
    throw new Error("Your session has ended. Log in to NiFi again.");
  }
  if (!response.ok) {
    const isText = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw new Error(`NiFi says: ${isText ? await response.text() : `status ${response.status}`}`);
  }
  return response;
}

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
const call = async (method, path, body) => (await send(method, path, body)).json();

/**
 * Waits for a request that NiFi works on in the background, and then removes it.
 *
 * @template {{failureReason?: string}} Request
 * @param {string} path
 * @param {(entity: any) => Request} unwrap
 * @param {(request: Request) => boolean} isDone
 */
async function finish(path, unwrap, isDone) {
  try {
    for (let pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(pause * 1.3, LONGEST_PAUSE_MILLIS)) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const request = unwrap(await call("GET", path));
      if (request.failureReason) {
        throw new Error(`NiFi says: ${request.failureReason}`);
      }
      if (isDone(request)) {
        return request;
      }
    }
  } finally {
    // NiFi removes a request that is left over by itself, so a failure here loses nothing.
    send("DELETE", path).catch(() => {});
  }
}

/** @returns {Promise<ProcessorEntity>} */
export function readProcessor() {
  return call("GET", processorPath);
}

/**
 * NiFi leaves the other properties as they are.
 *
 * @param {ProcessorEntity} processor
 * @param {Properties} properties
 * @returns {Promise<ProcessorEntity>}
 */
export function saveProperties(processor, properties) {
  return call("PUT", processorPath, {
    revision: { version: processor.revision.version, clientId: query.get("clientId") },
    disconnectedNodeAcknowledged,
    component: { id: processorId, config: { properties } },
  });
}

/**
 * @param {Properties} properties those that differ from the saved ones
 * @param {Attributes} attributes
 */
export async function verify(properties, attributes) {
  const path = `${processorPath}/config/verification-requests`;
  const started = await call("POST", path, { request: { componentId: processorId, properties, attributes } });
  const request = await finish(
    `${path}/${started.request.requestId}`,
    (entity) => /** @type {VerificationRequest} */ (entity.request),
    (each) => each.complete,
  );
  return request.results ?? [];
}

/**
 * The names of the attributes that Expression Language reads in some properties.
 *
 * @param {Properties} properties
 */
export async function referencedAttributes(properties) {
  const entity = await call("POST", `${processorPath}/config/analysis`, {
    configurationAnalysis: { componentId: processorId, properties },
  });
  return Object.keys(entity.configurationAnalysis.referencedAttributes ?? {}).sort();
}

/**
 * The first FlowFile that waits for the processor, which stays in its queue. Null when none waits.
 *
 * @param {ProcessorEntity} processor
 */
export async function firstWaiting(processor) {
  /** @type {{connections: {id: string, sourceId: string, destinationId: string}[]}} */
  const { connections } = await call("GET", `process-groups/${processor.component.parentGroupId}/connections`);
  const incoming = connections
    .filter((connection) => connection.destinationId === processorId)
    .sort((one, other) => Number(one.sourceId === processorId) - Number(other.sourceId === processorId));
  for (const connection of incoming) {
    const queue = `flowfile-queues/${connection.id}`;
    const started = await call("POST", `${queue}/listing-requests`);
    const listing = await finish(
      `${queue}/listing-requests/${started.listingRequest.id}`,
      (entity) => /** @type {ListingRequest} */ (entity.listingRequest),
      (each) => each.finished,
    );
    const first = listing.flowFileSummaries?.[0];
    if (first) {
      const path = `${queue}/flowfiles/${first.uuid}`;
      const node = first.clusterNodeId ? `?clusterNodeId=${first.clusterNodeId}` : "";
      /** @type {Attributes} */
      const attributes = (await call("GET", path + node)).flowFile.attributes;
      const content = (await send("GET", `${path}/content${node}`)).body ?? new Blob().stream();
      return { name: first.filename, attributes, content };
    }
  }
  return null;
}
