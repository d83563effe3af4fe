// What floats at the foot of the page: the last thing done, refusals, and what is not yet saved.
const toast = document.getElementById("toast");
const problems = document.getElementById("problems");
const waiting = document.getElementById("waiting");

const LINGER = 30000;
const CARRIED = "sumpter:notice";
let fade;

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function tell(content) {
  toast.replaceChildren(...content);
  clearTimeout(fade);
  fade = setTimeout(() => toast.matches(":focus-within") || toast.replaceChildren(), LINGER);
}

/** Go to another page, taking the notice and its Undo along. */
export function goOn(url) {
  sessionStorage.setItem(CARRIED, toast.innerHTML);
  location.assign(url);
}

export function problem(sentence) {
  if (problems.textContent.includes(sentence)) return;
  const notice = element("div", { className: "toast" });
  const close = element("button", { textContent: "OK", onclick: () => notice.remove() });
  notice.append(element("p", { textContent: sentence }), close);
  problems.append(notice);
}

export function clearNotices() {
  problems.replaceChildren();
  toast.replaceChildren(); // or its Undo would seem to belong to the new gesture
}

export function showWaiting(gestures, discard) {
  const count = gestures.length;
  waiting.hidden = !count || !document.body.classList.contains("stale");
  waiting.querySelector("summary").textContent =
    `${count} change${count === 1 ? "" : "s"} not saved yet`;
  const lines = gestures.map(({ label }) => element("li", { textContent: label }));
  waiting.querySelector("ol").replaceChildren(...lines);
  waiting.querySelector("button").onclick = discard;
}

tell(element("div", { innerHTML: sessionStorage.getItem(CARRIED) }).children);
sessionStorage.removeItem(CARRIED);
