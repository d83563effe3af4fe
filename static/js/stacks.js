// Reading stacks and places off the page.
import { live } from "./screen.js";

export const rowOf = (id) => document.getElementById(`s${id}`);
export const idOf = (row) => row.id.slice(1);
export const countOf = (row) => Number(row.dataset.count);
export const nameOf = (row) => row.querySelector(".name").textContent.trim();
export const carrierOf = (element) => element.closest("[data-carrier]").dataset.carrier;
export const targets = () => [...live.querySelectorAll("[data-place]")];

export function placeOf(row) {
  const container = row.parentElement.closest(".stack");
  return container ? idOf(container) : row.closest(".inventory").dataset.place;
}

/** The list that shows a place, if this page has one. */
export function listOf(place) {
  const inventories = [...live.querySelectorAll(".inventory")];
  const holder = rowOf(place) ?? inventories.find((each) => each.dataset.place === place);
  return holder?.querySelector(":scope > ul");
}

export function placeName(place) {
  return targets().find((target) => target.dataset.place === place)?.dataset.label;
}
