"""The study board without a database, as `outflank serve` gives it, in a real browser."""

import json
import os
import re
from contextlib import closing

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from study_page import DESKTOP, PHONE, StudyPage, cell_names, eventually, on_a_phone

from outflank import Board
from positions import BLACK_MUST_PASS, THROWN_GAME, TIGER, WIPEOUT
from program import FIXTURES, Program
from protocol_support import Server

MARKUP = "<img src=x onerror=\"document.title='broken'\">&move=1"


@pytest.fixture(scope="module")
def server(outflank_bin):
    with closing(Server(outflank_bin, "--engines", 2)) as started:
        yield started


@pytest.fixture
def page(browser, server, request):
    page = StudyPage(browser, f"http://{server.address}/", getattr(request, "param", DESKTOP))
    yield page
    assert [error for error in page.close() if "status of 400" not in error] == []


@pytest.fixture(scope="module")
def review(outflank_bin, tmp_path_factory):
    run = Program(outflank_bin, tmp_path_factory.mktemp("review"))
    return run.json("review", THROWN_GAME, "--json", "--threads", 1)[0]


def after(plies, more=""):
    return Board(THROWN_GAME[: 2 * plies] + more)


def exact_values(server, board):
    request = {"board": board.text(), "multipv": 64, "exact_empties": 64}
    lines = json.loads(server.http("POST", "/v1/analyse", request).body)["lines"]
    return {line["move"]: line["score"] for line in lines}


@pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)
def test_two_actions_show_where_the_game_was_lost(page, server, review):
    turn = review["turning_move"]
    page.open()
    with page.actions(2):
        page.paste(THROWN_GAME)
        page.click(f"The game turned at move {turn}")
    page.sees_board(after(turn - 1).text())
    page.sees_proved_values(exact_values(server, after(turn - 1)))
    [move] = (move for move in review["moves"] if move["number"] == turn and move["move"] != "pass")
    page.sees(f"played {move['move']} and lost {move['loss']} discs; {move['best']} is", "#prompt")
    page.sees_square(move["move"], "played in the game, a blunder")
    page.sees_square(move["best"], "best")
    assert page.fits_the_screen()
    if page.is_phone:
        assert page.has_in_view(".board", ".steps", ".jump")
    else:
        page.sees(f"Black {review['totals']['black']['loss']:.0f} ", ".totals")


@on_a_phone
def test_one_action_returns_from_a_variation_that_survives_a_reload(page, server):
    other = next(move for move in after(48).legal_moves if move != THROWN_GAME[96:98])
    line = other + after(48, other).legal_moves[0]
    page.open(THROWN_GAME + "&move=48").play(line)
    page.sees_proved_values(exact_values(server, after(48, line)))
    page.sees_address(f"{THROWN_GAME}&move=48&line={line}")
    page.driver.refresh()
    page.sees_board(after(48, line).text())
    with page.actions(1):
        page.click("Back to the game")
    page.sees_board(after(48).text())
    page.click("Note on this position")
    page.press(MARKUP, Keys.ESCAPE, Keys.RIGHT)
    page.sees_address(f"{THROWN_GAME}&move=49")
    page.open(THROWN_GAME + "&move=48").sees(f"49 {line[:2]} 50 {line[2:]}", ".variation")
    assert page.control("Note on this position").get_property("value") == MARKUP


def test_two_windows_on_one_game_keep_the_work_of_both(page):
    first, second = sorted(set(after(50).legal_moves) - {THROWN_GAME[100:102]})[:2]
    link = THROWN_GAME + "&move=50"
    home = page.open(link).driver.current_window_handle
    page.driver.switch_to.new_window()
    page.open(link).play(first)
    page.sees_address(f"{link}&line={first}")
    page.driver.close()
    page.driver.switch_to.window(home)
    page.play(second)
    page.sees_address(f"{link}&line={second}")
    page.open(link).sees(f"51 {second} 51 {first}", ".variation")


def test_no_value_stays_on_a_new_position(page, server):
    page.open(THROWN_GAME + "&move=50").sees_proved_values(exact_values(server, after(50)))
    page.run("""const real = fetch;
        window.fetch = (url, how) =>
            how.body.includes("multipv") ? new Promise(() => {}) : real(url, how)""")
    page.press(Keys.LEFT, Keys.LEFT)
    page.sees_board(after(48).text())
    assert page.values() == {} and sorted(page.legal()) == sorted(after(48).legal_moves)


def test_passes_are_automatic_and_the_winner_gets_the_empty_squares(page):
    page.open(BLACK_MUST_PASS[:-2]).play(BLACK_MUST_PASS[-2:])
    page.sees("Black has no move and passes", "#prompt")
    assert page.legal()
    page.paste(WIPEOUT)
    page.sees("The game ends 13-0. Black wins 64-0.", "#prompt")


def test_the_players_habits(page, review):
    page.open().press(TIGER + "a1")
    page.sees("a1 is not legal here", "#toast")
    page.sees_square("c4", "^c4, black, last move$")
    page.sees_square("f4", r"^f4, legal, [+-]?\d\.\d, book, best$")
    page.sees_square("a1", "^a1, empty$")
    page.press("v", "n")
    page.sees_square("f4", "^f4, legal$")
    page.sees_square("d6", "move 2")
    board = page.driver.find_element(By.CLASS_NAME, "board")
    ActionChains(page.driver, duration=0).context_click(board).perform()
    page.sees_address(TIGER + "&move=4")
    page.devtools(
        "Input.dispatchMouseEvent", type="mouseWheel", x=300, y=300, deltaX=0, deltaY=-120
    )
    page.sees_address(TIGER + "&move=3")
    page.press(Keys.DELETE)
    page.sees_address("f5d6")
    page.click("Undo")
    page.press(Keys.UP)
    page.sees_address(TIGER + "&move=0")

    page.paste(THROWN_GAME)
    page.sees("Discs lost")
    mistakes = [move for move in review["moves"] if move["loss"] >= 2]
    page.press(Keys.HOME, "m", "m")
    page.sees_board(mistakes[1]["board"])
    page.touch(page.driver.find_elements(By.CSS_SELECTOR, ".graph circle")[-1])
    page.sees_board(mistakes[-1]["board"])
    page.press("?")
    page.sees("Go to the next mistake", "dialog")


def test_a_drawn_opening_counts_against_nobody(page):
    page.open("f5f4e3f6d3e2f2c5f1c4e6f3&move=1").sees("White played f4 and lost", "#prompt")
    page.sees("Discs lost")
    before = page.texts(".totals tbody")
    page.touch(page.driver.find_element(By.CSS_SELECTOR, ".totals input"))
    page.sees("^Move 1: Black played f5. White to move.$", "#prompt")
    assert page.texts(".totals tbody") != before


def test_the_grid_is_played_by_keyboard(page):
    page.open().run("document.querySelector('[role=gridcell][tabindex=\"0\"]').focus()")
    page.press(*[Keys.RIGHT] * 5, *[Keys.DOWN] * 4)
    focused = page.driver.switch_to.active_element
    assert focused.aria_role == "gridcell" and focused.accessible_name.startswith("f5, legal")
    page.press(Keys.ENTER)
    page.sees("Black played f5. White to move.", "[role=status]")


def test_one_action_copies_the_moves_or_a_link_with_the_move_and_the_orientation(page):
    page.open().paste(json.dumps({"black": MARKUP, "white": "Zoë", "moves": TIGER}))
    page.sees(re.escape(MARKUP), "h2")
    page.press(Keys.LEFT, "t")
    page.sees_board(Board(TIGER[:-2]).text())
    eventually(lambda: next(iter(cell_names(page.driver))) == "a8")
    with page.actions(1):
        page.press_with_control("c")
    eventually(page.clipboard, TIGER[:-2].__eq__)
    with page.actions(1):
        page.click("Copy link")
    link = eventually(page.clipboard, lambda text: "#" in text)
    shown = list(cell_names(page.driver))

    friend = StudyPage(page.driver, page.url).open(link.partition("#")[2])
    friend.sees_board(Board(TIGER[:-2]).text())
    friend.sees(re.escape(f"{MARKUP} – Zoë"), "h2")
    assert list(cell_names(page.driver)) == shown and not page.texts("main img")
    loaded = page.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
    assert all(address.startswith(page.url) for address in loaded)


def test_any_format_opens_and_bad_input_changes_nothing(page):
    page.open("tiger").sees_board(Board(TIGER).text())
    page.paste("f5d6a1")
    page.sees("could not be opened: move 3, a1, is not legal", "#toast")
    page.sees_address(TIGER)
    page.paste(after(52).text())
    page.sees_board(after(52).text())
    page.click("^Open$")
    page.click("Choose a file")
    page.choose_files(FIXTURES / "games" / "quarry.sgf")
    page.sees("Black wins 41-23", "#prompt")
    page.paste(f"{TIGER}\n\n{WIPEOUT}\n")
    page.click("Next game, 2 of 2")
    page.sees_board(Board(WIPEOUT).text())
    page.open("f5zz").sees("The link could not be opened", "#toast")


def test_back_gives_the_last_game_however_soon_it_is_pressed(page):
    page.open()
    # No timer of the page ends before the test does.
    page.run("const wait = setTimeout; window.setTimeout = (then) => wait(then, 1e9)")
    page.paste(f"{TIGER}\n\n{WIPEOUT}\n")
    page.click("Next game, 2 of 2")
    page.sees_board(Board(WIPEOUT).text())
    page.driver.back()
    page.sees_board(Board(TIGER).text())


def test_two_actions_begin_a_game_that_survives_a_reload_and_ends_in_a_review(page):
    page.open()
    with page.actions(2):
        page.click("^Play$")
        page.click(r"^Skill 3 \d+$")
    page.play("f5")
    page.sees("3 Outflank Skill 3", ".players")
    page.driver.refresh()
    page.sees("Your move", "#prompt")
    assert page.legal() and page.values() == {}
    page.click("Resign")
    page.sees("You – Outflank Skill 3 White won by resignation.*Discs lost", ".game")


def test_a_game_from_the_board_is_played_to_its_end(page):
    page.open(THROWN_GAME + "&move=56")
    for name in ("^Play$", "The board", "^5$", r"^Level 2 \d+$"):
        page.click(name)
    page.sees(r"4:5\d.*5:00", ".players")
    while page.sees("Your move|wins|draw", "#prompt")[0] == "Your move":
        before = page.texts(".players strong")
        page.play(page.legal()[0])
        eventually(lambda: page.texts(".players strong"), before.__ne__)
    page.sees("Here is the review", "#toast")
    page.sees("Discs lost", ".game")


def test_a_balanced_opening_and_a_clock_that_runs_out(page):
    page.open()
    for name in ("^Play$", "Balanced", "^1$", "^Skill 0 0$"):
        page.click(name)
    page.sees("Your move", "#prompt")
    assert sum(map(int, page.texts(".players strong"))) == 12
    page.run("const { now } = Date; Date.now = () => now() + 61_000")
    page.sees("White won on time", ".game")
    assert page.driver.current_url.count("drawn=1")


def test_the_page_says_that_the_server_is_gone_and_goes_on_when_it_is_back(browser, outflank_bin):
    with closing(Server(outflank_bin)) as first:
        page = StudyPage(browser, f"http://{first.address}/").open(THROWN_GAME[:10])
        page.press("v")
        page.sees("Values are hidden")
    page.press(Keys.LEFT, "v")
    page.sees("Outflank does not answer", "#gone")
    with closing(Server(outflank_bin, "--listen", first.address)):
        eventually(page.values)
        assert not page.texts("#gone")
        page.close()


def test_a_server_with_a_token_asks_for_it_once(browser, serve):
    server = serve(env=os.environ | {"OUTFLANK_TOKEN": "sixteen-letters-or-more"})
    page = StudyPage(browser, f"http://{server.address}/")
    browser.get(page.url + "#" + WIPEOUT[:-2])
    question = eventually(lambda: browser.switch_to.alert)
    question.send_keys("sixteen-letters-or-more")
    question.accept()
    page.sees_square("f4", r"\+64")
    browser.refresh()
    page.sees_square("f4", r"\+64")
    page.close()
