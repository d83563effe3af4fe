// Sends the page's plain forms through the outbox, and opens an action's form in the dialog.
import { clearNotices, problem } from "./notices.js";
import { send } from "./outbox.js";
import { carrierOf, nameOf, placeName, placeOf, rowOf } from "./stacks.js";

const dialog = document.getElementById("dialog");

/** Resolves with the refusal, if there is one. */
export function act(url, fields, label) {
  clearNotices();
  return send(url, fields, label);
}

export async function move(row, to, { quantity = row.dataset.count, before = "" } = {}) {
  const fields = { stack: row.id.slice(1), seen_at: placeOf(row), to, quantity, before };
  const label = `${nameOf(row)} to ${placeName(to)}`;
  const refusal = await act(`${document.body.dataset.do}move/`, Object.entries(fields), label);
  if (refusal) problem(refusal);
}

document.addEventListener("submit", async (event) => {
  const { target: form } = event;
  const submitter = completion(form, event.submitter) ?? event.submitter;
  if (!form.matches("[data-outbox]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;

  const url = new URL(submitter?.getAttribute("formaction") ?? form.action, location.href);
  const data = new FormData(form, submitter);
  const row = rowOf(data.get("stack"));
  for (const name of ["csrfmiddlewaretoken", "key"]) data.delete(name);
  // If it has gone to another carrier meanwhile, this gesture must not follow it there.
  if (row && !data.has("seen_at")) data.set("seen_at", carrierOf(row));
  if (row && !data.has("quantity")) data.set("quantity", row.dataset.count);
  if (form.id === "add") data.set("label", submitter?.name ? submitter.innerText : data.get("text"));

  const box = (submitter ?? form).closest("dialog");
  const fields = [...url.searchParams, ...data];
  const answer = act(url.pathname, fields, describe(form, submitter, data, row));
  // A form that was typed in stays as it is until the answer, so that a refusal loses nothing.
  const typedIn = form.id !== "do" && !(form.id === "menu-move" && isWhole(data, row));
  if (typedIn && box) form.ariaBusy = "true";
  else if (box) box.close();
  else if (typedIn) clear(form);

  const refusal = await answer;
  form.ariaBusy = null;
  if (refusal && typedIn && box?.open) {
    const notice = box.querySelector("[data-refusal]");
    notice.textContent = refusal;
    notice.scrollIntoView({ block: "nearest" });
  } else if (refusal) {
    problem(refusal);
    if (typedIn && !box) form.elements.text.value ||= data.get("text");
  } else if (typedIn) {
    box?.close();
  }
});

// "tor" and Enter means the torches on offer, not a custom thing called "tor".
function completion(form, submitter) {
  const offer = submitter?.name ? null : form.querySelector("[data-completes]");
  return offer?.dataset.completes === form.elements.text?.value.trim() ? offer : null;
}

const isWhole = (data, row) => data.get("quantity") === row?.dataset.count;

function describe(form, submitter, data, row) {
  if (row && submitter?.name === "to") return `${nameOf(row)} to ${submitter.textContent}`;
  if (data.has("text")) return `Add ${data.get("label") ?? data.get("text")}`;
  const verb = form.dataset.label ?? submitter?.textContent ?? "Change";
  return row ? `${verb}: ${nameOf(row)}` : verb;
}

function clear(form) {
  for (const box of form.querySelectorAll("input:not([type=hidden])")) box.value = "";
  htmx.trigger(form.elements.text, "htmx:abort");
  form.querySelector("[data-keep]").replaceChildren();
}

document.addEventListener("click", async (event) => {
  const { target } = event;
  const opener = target.closest("a[data-dialog]");
  if (opener || target.closest("dialog [data-close]")) event.preventDefault();
  if (opener || target.closest("[data-close]")) target.closest("dialog")?.close();
  if (!opener) return;
  dialog.replaceChildren();
  await htmx.ajax("GET", opener.href, { source: dialog, target: dialog }).catch(() => {});
  if (dialog.hasChildNodes()) dialog.showModal();
  else problem("That form cannot be opened without a connection.");
});

// A press on the backdrop closes the menu. A form with typing in it needs its Cancel.
document.getElementById("menu")?.addEventListener("click", ({ target, currentTarget }) => {
  if (target === currentTarget) currentTarget.close();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("#do [name=csrfmiddlewaretoken]").value;
});
