"""The playtest panel and the watching of a game, in Chromium. Nothing here depends on who wins."""

import re

from browsing import button, press, settled, visit
from playwright.sync_api import expect

FLAG = "?players=2&seed=7&scenario=capture-the-flag"


def test_a_result_shows_only_with_the_dungeon_and_the_choices_it_was_made_for(page):
    # The fewest games on offer are more than a test has time for. A run of 5,000 is left to be interrupted.
    page.route(re.compile(r"games=200\b"), lambda route: route.continue_(url=route.request.url.replace("s=200", "s=2")))
    visit(page, FLAG)
    page.get_by_label("Exit option").select_option("D")
    button(page, "Play the games").dblclick()
    result = page.get_by_text("Bots played 2 simulated games with exit option D.")
    expect(result).to_be_visible()
    expect(page.locator(".bars li")).to_have_count(4)
    expect(page.get_by_role("img", name="Where parties walk")).to_be_visible()

    press(page, "Roll again")
    expect(result).to_be_hidden()
    page.go_back()
    expect(result).to_be_visible()
    page.get_by_label("Games", exact=True).select_option("5000")
    expect(result).to_be_hidden()

    for interruption, words in (("Stop", "Stopped."), ("Keep the rooms, move the tokens", "the dungeon changed")):
        with page.expect_response(re.compile("playtest/progress")):
            press(page, "Play the games")
        with page.expect_event("requestfailed", lambda request: "playtest/progress" in request.url):
            press(page, interruption)
        expect(page.locator("#playtest-notice")).to_contain_text(words)
        expect(page.get_by_role("progressbar")).to_be_hidden()

    page.locator("[data-flag=system] select").select_option("room-decks")
    expect(page.get_by_text("Only DungeonCrawl can be playtested.")).to_be_visible()
    expect(button(page, "Watch a game")).to_be_hidden()


def test_the_fairest_seed_is_found_and_shown_and_back_undoes_it(page):
    visit(page, FLAG)
    with page.expect_response(re.compile("playtest/fairest")):
        press(page, "Find the fairest seed")
    page.get_by_label("Exit option").select_option("D")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "playtest/fairest" in request.url):
        press(page, "Stop")

    def quickly_from_the_next_seed(route):
        route.continue_(url=route.request.url.replace("seed=7", "seed=7-2&games=2"))

    page.route(re.compile("playtest/fairest"), quickly_from_the_next_seed)
    first = page.locator("#name").text_content()
    button(page, "Find the fairest seed").dblclick()
    found = page.locator("#found")
    expect(found).to_have_text(re.compile("Seed 7-2 proved even: .* in 2 simulated games"))
    expect(page.locator("#command")).to_contain_text("--seed 7-2")
    expect(page.locator("#name")).not_to_have_text(first)
    page.go_back()
    expect(page.locator("#name")).to_have_text(first)
    expect(found).to_be_hidden()
    press(page, "Keep the rooms, move the tokens")
    expect(button(page, "Find the fairest seed")).to_be_hidden()


def test_a_game_is_watched_turn_by_turn_on_a_phone(page):
    page.emulate_media(reduced_motion="no-preference")
    page.set_viewport_size({"width": 390, "height": 780})
    visit(page, FLAG)
    with page.expect_response(re.compile("playtest/game")) as answer:
        button(page, "Watch a game").click()
    events, lines = answer.value.json()["events"], page.locator("#lines li")
    words = [event["words"] for event in events]
    turns = [index for index, event in enumerate(events) if event["event"] == "TurnBegan"]
    expect(lines).to_have_text(words[: turns[0]])
    shut = page.locator("#board .shut").count()

    button(page, "Next turn").click()
    expect(lines).to_have_text(words[turns[0] : turns[1]])
    button(page, "Next event").click()
    expect(lines).to_have_text([words[turns[1]]])
    page.keyboard.press("ArrowLeft")
    expect(lines).to_have_text(words[turns[0] : turns[1]])
    page.keyboard.press("End")
    expect(lines).to_have_text(words[turns[-1] :])

    cells = {}
    for event in events:
        if event["event"] in ("Died", "Left"):
            cells.pop(event["figure"], None)
        elif event["event"] in ("Entered", "Placed") or event.get("path"):
            cells[event["figure"]] = event.get("cell") or event["path"][-1]
    script = "(all) => all.map((each) => [Number(each.dataset.figure), each.getAttribute('transform')])"
    drawn = dict(page.locator("#board .figure").evaluate_all(script))
    assert drawn == {figure: f"translate({x + 0.5} {y + 0.5})" for figure, (x, y) in cells.items()}
    assert page.locator("#board .shut").count() == shut - sum(
        e["event"] == "Opened" and e["thing"] == "door" for e in events
    )
    gold = {event["party"]: event["gold"] for event in events if event["event"] == "GoldChanged"}
    expect(page.locator("#purses b")).to_have_text([f"{gold.get(events[turn]['party'], 0)} gold" for turn in turns[:2]])
    assert page.locator("#theatre").evaluate("(box) => box.scrollWidth <= box.clientWidth")

    button(page, "Another game").click()
    expect(page.locator("#theatre-title")).to_contain_text("Game 2")
    assert settled(page)["watch"] == "2"
    page.go_back()
    expect(page.locator("#theatre")).to_be_hidden()
