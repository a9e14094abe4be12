"""Driving the page."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=15_000)
X_WINS = "0,0 0,1 1,1 0,2 2,2"
LISTS = "mark", "first", "kind", "minutes"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def cell(page, move, mark=""):
    return page.locator(f'[role=gridcell][data-cell="{move}"][aria-label*=", {mark}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def enter(target):
    """Two quick clicks count as one, and so do two quick Enters with no other key between."""
    target.page.bring_to_front()  # Firefox presses no button in a window behind another
    target.page.keyboard.press("Shift")
    target.press("Enter")


def press(page, name):
    enter(button(page, name))


def retype(field, text):
    """In Firefox, `fill` adds to what a number field holds."""
    field.press("ControlOrMeta+a")
    field.page.keyboard.type(text)


def says(page, id, text):
    expect(page.locator(f"#{id}")).to_contain_text(text)


def begin(page, opponent, rules="3x3", **fields):
    """Returns the game's id."""
    enter(page.locator("h1 a"))
    form = page.locator("#setup")
    form.locator("[name=opponent]").select_option(opponent)
    form.locator("[name=rules]").select_option(rules)
    for name, value in fields.items():
        field = form.locator(f"[name={name}]")
        field.select_option(value) if name in LISTS else retype(field, value)
    press(page, "Start")
    expect(page.locator("#table")).to_be_visible()
    return re.search("game=(.*)", page.url)[1]


def play(pages, moves):
    for number, move in enumerate(moves.split()):
        page = pages[number % len(pages)]
        expect(cell(page, move)).to_have_attribute("data-playable", "true")
        enter(cell(page, move))
        expect(cell(page, move, "empty")).to_have_count(0)
        expect(page.locator("#frame[aria-busy=true]")).to_have_count(0)


def friends(visit, **options):
    host = visit(**options)
    id = begin(host, "friend", name="Ann")
    says(host, "status", "invite a friend")
    friend = visit(f"?game={id}", **options)
    press(friend, "Join the game")
    expect(host.locator("#invitation")).to_be_hidden()
    says(friend, "status", "Ann to move")
    return host, friend, id


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
