// Shows a gesture at once, before the server has answered. Loads and speeds are left alone.
import { countOf, listOf, rowOf } from "./stacks.js";

export function sketch({ key, url, fields }) {
  const data = Object.fromEntries(fields);
  const row = rowOf(data.stack);
  const action = url.split("/").at(-2);
  row?.classList.add("waiting");
  if (action === "add") listOf(data.to)?.append(newRow(key, data.label));
  if (!row) return;
  if (action === "move") move(row, key, data);
  if (action === "use" && countOf(row)) recount(row, countOf(row) - 1);
  if (action === "remove") row.replaceWith(...row.querySelectorAll(":scope > ul > li"));
}

function move(row, key, { to, before, quantity }) {
  const list = listOf(to);
  const count = Number(quantity || countOf(row));
  const possible = !quantity || (Number.isInteger(count) && count > 0 && count <= countOf(row));
  if (row.contains(list) || !possible) return;
  let moved = row;
  if (count < countOf(row)) {
    moved = Object.assign(row.cloneNode(true), { id: `s${key}` });
    for (const button of moved.querySelectorAll("[name=stack]")) button.value = key;
    recount(row, countOf(row) - count);
    recount(moved, count);
  }
  const next = rowOf(before);
  if (list) list.insertBefore(moved, next?.parentElement === list ? next : null);
  else moved.remove();
}

function recount(row, count) {
  if (count < 1) return row.remove();
  row.dataset.count = count;
  const shown = row.querySelector(".count");
  shown.textContent = shown.textContent.replace(/[\d,]+/, count.toLocaleString("en"));
}

function newRow(key, name) {
  const row = document.getElementById("new-stack").content.firstElementChild.cloneNode(true);
  row.id = `s${key}`;
  row.querySelector(".name").textContent = name;
  row.querySelector(".grip").ariaLabel = `Drag ${name}`;
  return row;
}
