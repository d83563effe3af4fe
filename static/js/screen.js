// The live part of the page, and which revision of the campaign it shows.
export const live = document.getElementById("live");
export const PATIENCE = 15000;

let shown = Number(live.dataset.revision);
let latest = shown;
let fetching = false;
const holds = new Set();

// An update must leave alone what the user has typed, chosen or opened.
const THEIRS = new Set(["value", "checked", "selected", "open"]);
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
  beforeAttributeUpdated: (name, node) =>
    !(THEIRS.has(name) && node.matches("input:not([type=hidden]), textarea, details")) &&
    !(name === "selected" && node.matches("option")),
});

export const revision = () => shown;
export const headers = () => ({ "HX-Request": "true", "HX-Current-URL": location.href });

/** Swap in an answer, unless it is older than what is shown, or a drag is under way. */
export function show(html, revision) {
  const usable = revision >= shown && !holds.has("drag");
  latest = Math.max(latest, revision || 0);
  // Browsers scroll to a focused row that moves. That suits the keyboard, but not a finger.
  if (document.activeElement.matches(".stack :not(:focus-visible)")) document.activeElement.blur();
  const focused = document.activeElement;
  const swapStyle = usable ? "morph:innerHTML" : "none";
  htmx.swap(live, html, { swapStyle, settleDelay: 0 }, { contextElement: live });
  // A row that moves to another list loses the focus on the way.
  if (focused.isConnected && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
  if (usable) {
    shown = revision;
    document.dispatchEvent(new Event("shown"));
  }
  return usable;
}

/** Note the campaign's revision, and catch up if the page is behind. */
export function hear(revision) {
  latest = Math.max(latest, revision);
  catchUp();
}

/** Fetch the page again, whatever it shows: the server may have gone back to a backup. */
export function doubt() {
  shown = -1;
  catchUp();
}

/** While anything holds the page, it fetches no updates. */
export function hold(reason, held) {
  held ? holds.add(reason) : holds.delete(reason);
  catchUp();
}

async function catchUp() {
  if (fetching || holds.size || latest <= shown) return;
  fetching = true;
  const expected = latest;
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch(location.href, { headers: headers(), signal });
    if (response.status === 404) return leave();
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    const revision = Number(response.headers.get("Sumpter-Revision"));
    if (latest === expected) latest = revision;
    if (!holds.size) show(html, revision);
    setStale("page", false);
  } catch {
    setStale("page", true);
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
  fetching = false;
  catchUp();
}

// A sheet that is gone leads back to the campaign; a campaign that is gone says so.
export function leave() {
  const { base } = document.body.dataset;
  location.pathname === base ? location.reload() : location.assign(base);
}

const staleBecause = new Set();

export function setStale(reason, stale) {
  stale ? staleBecause.add(reason) : staleBecause.delete(reason);
  const isStale = staleBecause.size > 0;
  if (isStale === document.body.classList.contains("stale")) return;
  document.body.classList.toggle("stale", isStale);
  const words = "<p>No connection. This page may be out of date.</p>";
  document.getElementById("signal").innerHTML = isStale ? words : "";
}
