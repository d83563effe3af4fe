// Every gesture is stored, then sent, in order, until the server has answered it. Its key makes a
// repeat harmless, so a lost reply, a closed tab and a second tab need no more care than that.
import { goOn, lateProblem, problem, showWaiting, tell } from "./notices.js";
import { PATIENCE, doubt, headers, hold, leave, setStale, show } from "./screen.js";
import { countAfter, sketch } from "./sketch.js";

const PREFIX = `sumpter:outbox:${document.body.dataset.member}:`;
const RETRY = 2000;

const callers = new Map(); // by key: who in this tab waits for the first answer
let sending = false;
let retry;

const storageKey = (gesture) => PREFIX + gesture.key;
const store = (gesture) => localStorage.setItem(storageKey(gesture), JSON.stringify(gesture));

function waiting() {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .filter(Boolean)
    .sort((a, b) => a.order - b.order);
}

/** Resolves with the refusal, or with nothing once the gesture is done or left waiting. */
export function send(url, fields, label) {
  // Not randomUUID, which plain http on a home network lacks.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const order = Math.max(Date.now(), ...waiting().map((earlier) => earlier.order + 1));
  const gesture = { key, order, url, fields, label };
  store(gesture);
  sketch(gesture);
  const answered = new Promise((resolve) => callers.set(key, resolve));
  drain();
  return answered;
}

async function drain() {
  clearTimeout(retry);
  showWaiting(waiting(), discard);
  if (sending) return;
  sending = true;
  hold("outbox", true);
  let gesture;
  while ((gesture = waiting()[0]) && (await deliver(gesture)));
  sending = false;

  for (const resolve of callers.values()) resolve();
  callers.clear();
  if (gesture) retry = setTimeout(drain, RETRY);
  setStale("outbox", Boolean(gesture));
  showWaiting(waiting(), discard);
  // An update might already hold a gesture whose reply was lost, and its sketch would double it.
  hold("outbox", Boolean(gesture));
}

async function deliver(gesture) {
  const token = document.querySelector("#do [name=csrfmiddlewaretoken]").value;
  let response, html;
  try {
    response = await fetch(gesture.url, {
      method: "POST",
      headers: { ...headers(), "X-CSRFToken": token },
      body: new URLSearchParams([...gesture.fields, ["key", gesture.key]]),
      signal: AbortSignal.timeout(PATIENCE),
    });
    html = await response.text();
  } catch {
    return false;
  }
  if (response.status === 404) leave(); // the gestures stay, in case this seat is signed in to again
  if (response.status === 403) problem("You have signed in afresh. Reload to save your changes.");
  if (response.status >= 500 || [403, 404, 408, 429].includes(response.status)) return false;

  localStorage.removeItem(storageKey(gesture));
  if (!response.ok && response.status !== 409) {
    doubt();
    return answer(gesture, { refusal: "The server could not take that." });
  }
  // Only the sheet and the dashboard come back with the answer; other pages fetch themselves.
  const redrawn = show(html, Number(response.headers.get("Sumpter-Revision") ?? NaN));
  const { dataset: outcome, children } = document.getElementById("outcome");
  tell(children);
  if (outcome.became) rename(gesture, JSON.parse(outcome.became), outcome.added);
  redrawn ? waiting().forEach(sketch) : doubt();
  return answer(gesture, outcome);
}

function answer(gesture, { refusal, onward }) {
  const caller = callers.get(gesture.key);
  callers.delete(gesture.key);
  if (caller) caller(refusal);
  else if (refusal) lateProblem(`Not saved: ${gesture.label}. ${refusal}`);
  if (caller && onward) goOn(onward);
  return true;
}

// Later gestures may name a stack that this one made (by its key), or one that it merged away.
function rename(done, { result, ...merged }, added) {
  const ids = new Map(Object.entries({ ...merged, [done.key]: result }));
  let count = Number(added);
  for (const gesture of waiting()) {
    const ofTheResult = Object.fromEntries(gesture.fields).stack === done.key;
    const fields = gesture.fields.map(([name, value]) => {
      const uncounted = ofTheResult && name === "quantity" && !value;
      return [name, uncounted ? String(count) : (ids.get(value) ?? value)];
    });
    store({ ...gesture, fields });
    if (ofTheResult) count = countAfter(gesture, count);
  }
}

function discard() {
  localStorage.removeItem(storageKey(waiting()[0]));
  location.reload();
}

export const resume = () => {
  waiting().forEach(sketch);
  drain();
};

addEventListener("online", drain);
