"""In Chromium: how soon each screen shows a drop's new speed, and what a first load weighs."""

import os
import shutil
from statistics import median
from typing import Any

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from scripts.benchmark.tables import Seat, server, usual_party
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import Finger, handle, region

WARM_UP, DROPS = 4, 40

# Both pages read one clock. `changed` resolves with the time at which the hero's speed changes.
WATCH = """(selector) => {
    const speed = () => document.querySelector(selector).textContent;
    const before = speed();
    const drop = () => (window.dropped = Date.now());
    addEventListener("pointerup", drop, { capture: true, once: true });
    window.changed = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (speed() === before) return;
            resolve(Date.now());
            watcher.disconnect();
        });
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""
BYTES = """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""


def measure() -> dict[str, Any]:
    with server() as running:
        table = usual_party()
        table.hero.stacks.filter(zone="equipped").delete()
        table.hero.stacks.create(
            campaign=table.campaign, name="Anvil", size=8, zone="equipped", position=-1
        )
        with sync_playwright() as playwright:
            path = os.environ.get("CHROMIUM") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path)
            phone = _open(browser, running.url, table.players[0], PHONE)
            first_load = phone.evaluate(BYTES)
            gm = _open(browser, running.url, table.gm, LAPTOP)
            script = phone.locator("script[type=module]").get_attribute("src")
            caching = phone.request.get(f"{running.url}{script}").headers["cache-control"]
            delays = [_drop(phone, gm, n) for n in range(WARM_UP + DROPS)][WARM_UP:]
    own, others = (median(each) for each in zip(*delays, strict=True))
    return {
        "others_vs_own": round(others / own, 2),
        "drop_to_speed_ms": {"own": own, "others": others},
        "first_load_kb": round(first_load / 1000, 1),
        "static_cache_control": caching,
    }


def _open(browser: Browser, url: str, seat: Seat, device: dict[str, Any]) -> Page:
    context = browser.new_context(**device)
    context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": seat.session, "url": url}])
    page = context.new_page()
    page.goto(url + seat.page)
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


def _drop(phone: Page, gm: Page, number: int) -> tuple[int, int]:
    phone.evaluate(WATCH, "[aria-label=Movement]")
    gm.evaluate(WATCH, "[aria-label='Carrier 0'] [aria-label=Movement]")
    zone = "Equipped" if number % 2 else "Packed"
    finger = Finger(phone).press(
        handle(region(phone, "Packed" if number % 2 else "Equipped"), "Anvil")
    )
    finger.nudge(30, 0).slide_to(phone.locator(".drag-bar").get_by_text(zone))
    phone.wait_for_timeout(100)  # so that drawing the drag is not counted
    finger.lift()
    own, others = phone.evaluate("changed"), gm.evaluate("changed")
    dropped = phone.evaluate("dropped")
    return own - dropped, others - dropped
