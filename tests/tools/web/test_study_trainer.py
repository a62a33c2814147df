"""The study board with a database, as `outflank study` gives it, in a real browser."""

import json
import re
import time
from contextlib import closing, contextmanager

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from study_page import DESKTOP, StudyPage, eventually, on_a_phone, shown_cells

from outflank import Board
from positions import THROWN_GAME, TIGER, WIPEOUT
from program import FIXTURES, Program
from protocol_support import Server

ME, RIVAL, MARKUP = "Zoë Martin", "Ann Okafor", "<img src=x>'); DROP TABLE games; --"

# With one more mistake of Black's, three puzzles are proved, and so none depends on the weights.
THROWN_AGAIN = THROWN_GAME[: 2 * 48] + "h8h7f1h1b7g1g2a8a7a1b2b8"

# The Tiger by two move orders, and in a mirror image.
GAMES = [
    {"black": ME, "white": RIVAL, "moves": THROWN_AGAIN, "event": "Spring", "date": "2024"},
    {"black": ME, "white": MARKUP, "moves": THROWN_GAME, "event": "Autumn", "date": "2025"},
    {"black": RIVAL, "white": ME, "moves": TIGER + "f4", "result": -4, "date": "2024"},
    {"black": MARKUP, "white": RIVAL, "moves": "f5d6c4d3c3f4", "result": 0, "date": "2023"},
    {"black": MARKUP, "white": RIVAL, "moves": "c4e3f6e6f5g4", "result": -8, "date": "2025"},
]


def write_games(folder):
    (folder / "games.json").write_text("\n".join(map(json.dumps, GAMES)))
    return folder / "games.json"


@contextmanager
def studying(browser, outflank_bin, folder, *arguments, screen=DESKTOP):
    options = "--no-open", "--threads", 1, "--db", folder / "games.db", *arguments
    with closing(Server(outflank_bin, *options, command="study")) as server:
        page = StudyPage(browser, f"http://{server.address}/", screen)
        page.ask = lambda action, **keys: json.loads(
            server.http(
                "POST",
                "/v1/study",
                {"action": action, **keys},
                **{"Content-Type": "application/json"},
            ).body
        )
        yield page
        assert page.close() == []


@pytest.fixture(scope="module")
def reviewed(browser, outflank_bin, tmp_path_factory):
    """The bytes of a database in which my games are reviewed."""
    folder = tmp_path_factory.mktemp("reviewed")
    Program(outflank_bin, folder)("db", "import", write_games(folder), "--db", "games.db")
    with studying(browser, outflank_bin, folder) as page:
        page.ask("me", name=ME)
        assert page.ask("review")["cards"] >= 3
    return (folder / "games.db").read_bytes()


@pytest.fixture
def page(browser, outflank_bin, tmp_path, reviewed, request):
    (tmp_path / "games.db").write_bytes(reviewed)
    with studying(
        browser, outflank_bin, tmp_path, screen=getattr(request, "param", DESKTOP)
    ) as page:
        yield page


def played_here(page, summary):
    """Each move with its games and results, once the summary is this one."""
    page.sees(f"^{re.escape(summary)}$", "#explored")
    return {row.split()[0]: row.split()[-2:] for row in page.texts(".played tbody tr")}


def test_four_actions_review_a_weekend_and_a_second_import_adds_nothing(
    browser, outflank_bin, tmp_path
):
    with studying(browser, outflank_bin, tmp_path, WIPEOUT) as page:
        page.open().sees_board(Board(WIPEOUT).text())
        with page.actions(4):
            page.click("^Import$")
            page.choose_files(write_games(tmp_path))
            page.click(f"^{ME}$")
            page.sees("3 games 0-0-2 as Black 1-0-0 as White", "#record")
            page.click("Review all")
        page.sees(r"Reviewed 3 games, which gave \d+ new puzzles", "#toast")
        with page.actions(2):
            page.click("^Import$")
            page.choose_files(write_games(tmp_path))
        page.sees("Added 0 games. The database had 5 already.", ".report")
        page.click(f"^{ME} – {RIVAL}")
        page.sees("Black played .. and lost", "#prompt")
        page.run("""const asked = [], real = fetch;
            window.fetch = (url, how) => asked.push(how.body) && real(url, how);
            window.asked = asked;""")
        page.click("My games")
        page.click(f"^{ME} – <img")
        page.sees(re.escape(MARKUP) + ".*Discs lost", ".game")
        assert not [body for body in page.run("return asked") if '"action":"review"' in body]


@on_a_phone
def test_the_explorer_needs_no_action_and_joins_mirror_images(page):
    page.open(TIGER)
    assert played_here(page, "3 games, 0-1-2 for Black") == {
        "f4": ["2", "0-1-1"],
        "b5": ["1", "0-0-1"],
    }
    page.sees_square("f4", "book, best, games: 2$")
    page.sees(r"f4 [+-]?\d\.\d 2", ".played")
    page.open("c4e3f6e6f5").sees_square("g4", "games: 1$")
    assert page.fits_the_screen()


@on_a_phone
def test_four_actions_prepare_for_an_opponent(page):
    page.open("f5")
    with page.actions(4):
        page.pick("Filter by player", "okaf", RIVAL)
        page.click("^White$")
    moves = played_here(page, f"3 games, 2-1-0 for {RIVAL} as White")
    assert moves == {"d6": ["2", "1-1-0"], "f6": ["1", "1-0-0"]}
    page.play("d6")
    page.sees(f"2 games, 1-1-0 for {RIVAL} as White", "#explored")
    page.click("From year")
    page.press("2024")
    page.sees("1 game, 1-0-0", "#explored")
    assert page.fits_the_screen()


def test_a_game_is_found_by_its_position_or_its_players(page):
    page.open()
    with page.actions(2):
        page.paste(TIGER + "b5")
        page.sees("^1 game,", "#explored")
        page.click(f"^<img.* – {RIVAL}")
    page.sees(re.escape(MARKUP), ".game h2")
    page.sees_board(Board(TIGER + "b5").text())
    page.open()
    with page.actions(6):
        page.pick("Filter by player", "zoë", ME)
        page.pick("Opponent", "ann", RIVAL)
    page.sees(f"2 games, 1-0-1 for {ME} against {RIVAL}", "#explored")
    assert not page.texts("main img")


@on_a_phone
def test_the_drill_hides_the_answer_grades_the_first_try_and_goes_on(page):
    first, second, third, *_ = cards = page.ask("cards")["cards"]
    page.open()
    with page.actions(1):
        page.click("^Drill")
        page.sees_board(first["board"])
        assert page.values() == {} and not page.texts(".graph, .moves, .explorer")
        page.play(first["best"][0])
        page.sees_board(second["board"])
    assert "Best play" not in page.texts("main")[0]  # That line may hold this answer too.
    dues = {card["id"]: card["due"] for card in page.ask("cards", all=True)["cards"]}
    assert round((dues[first["id"]] - time.time()) / 86_400) in (1, 2)
    page.play(second["played"])
    page.sees(f"The answer is {' or '.join(second['best'])}", "#prompt")
    assert page.fits_the_screen()
    with page.actions(1):
        page.click("^Drop$")
    page.sees_board(third["board"])
    page.click("Hint")
    page.sees("Look in columns", "#prompt")
    page.play(third["played"])
    page.sees("It comes back in 1 day")
    status = page.ask("status")
    assert (status["cards"], status["due"]) == (len(cards) - 1, len(cards) - 3)
    with page.actions(1):
        page.click("Open game")
    page.sees(f"Move {third['number']}: Black played {third['played']} and lost", "#prompt")


def test_one_action_lists_the_repeated_mistakes_and_the_loss_by_phase(page):
    worst = page.ask("mistakes")["repeats"][0]
    page.open()
    with page.actions(1):
        page.click("^Mistakes$")
    page.sees("you repeated.*2 times in 2 games.*The opening.*The midgame.*The endgame")
    page.click(f"^{worst['played']} instead of {worst['best']} Move {worst['number']}")
    page.sees(f"Move {worst['number']}: Black played {worst['played']} and lost", "#prompt")
    page.sees_board(worst["board"])


def test_a_line_is_added_in_one_action_and_drilled_in_two(page):
    page.open(TIGER + "f4")
    with page.actions(1):
        page.click("Add to repertoire as White")
    with page.actions(2):
        page.click("^Repertoire$")
        page.click("Drill as White")
    page.sees_board(Board("f5").text())
    page.play("f4")
    page.sees(r"f4 leaves your line, which has d6\. f4 loses about", "#prompt")
    page.play("f6")
    page.sees(r"f6 leaves your line, which has d6\. f6 is a good move too", "#prompt")
    for plies in (1, 3, 5):
        page.sees_board(Board(TIGER[: 2 * plies]).text())
        page.play((TIGER + "f4")[2 * plies :][:2])
    page.sees("That is the whole line", "#prompt")
    page.sees_board(Board("f5").text())


def test_two_actions_give_an_endgame_and_each_move_shows_its_loss(page, run):
    page.open()
    with page.actions(2):
        page.click("^Endgames$")
        page.click("^9 empty squares")
    boards = [Board(moves[: 2 * 51]) for moves in (THROWN_GAME, THROWN_AGAIN)]
    by_cells = {board.text()[:64]: board for board in boards}
    board = by_cells[eventually(lambda: shown_cells(page.driver), by_cells.__contains__)]
    request = {"board": board.text(), "multipv": 64, "exact_empties": 64}
    best, *_, worst = run.json(stdin=json.dumps(request) + "\n")[0]["lines"]
    assert page.values() == {} and best["score"] > worst["score"]
    page.play(worst["move"])
    page.sees(f"loses {best['score'] - worst['score']} discs; {best['move']} was best", "#prompt")
    page.click("Take back")
    page.sees_board(board.text())
    page.play(best["move"])
    page.sees(f"{best['move']} is best", "#prompt")
    [thrown, *_] = page.ask("thrown")["games"]
    page.click(f"^{ME} – .* empties")
    page.sees("Black to play and win", "#prompt")
    page.click("Copy link")
    eventually(page.clipboard, lambda link: link.endswith("#" + THROWN_GAME[: 2 * thrown["ply"]]))


def test_a_note_goes_to_the_database_and_shows_in_a_mirror_image(page):
    page.open(TIGER).click("Note on this position")
    page.press(MARKUP, Keys.ESCAPE, Keys.LEFT)
    eventually(lambda: page.ask("explore", moves=TIGER)["comment"], MARKUP.__eq__)
    page.open("c4e3f6e6f5")
    eventually(lambda: page.control("Note on this position").get_property("value"), MARKUP.__eq__)


def test_a_pasted_game_is_saved_with_puzzles_for_one_colour(page):
    before = page.ask("status")
    page.open().paste(THROWN_GAME[:-2])
    page.click("Make puzzles for White")
    page.sees(r"The game is saved, and gave [1-9]\d* new puzzle", "#toast")
    assert page.ask("status")["games"] == before["games"] + 1


def test_a_marked_square_is_as_wide_as_the_others(page):
    page.open(TIGER + "&move=4").sees_board(Board(TIGER[:8]).text())
    widths = page.run(
        "return [...document.querySelectorAll('[role=gridcell]')].map((c) => c.offsetWidth)"
    )
    assert page.texts("[role=gridcell].marked") and max(widths) - min(widths) <= 1


def test_a_drawn_opening_makes_no_puzzles(page):
    page.open().paste(TIGER + "b3b2b1a1c2b4a2a3")
    page.touch(eventually(lambda: page.driver.find_element(By.CSS_SELECTOR, ".totals input")))
    page.sees_address(TIGER + "b3b2b1a1c2b4a2a3&drawn=1")
    for side in ("Black", "White"):
        page.click(f"Make puzzles for {side}")
        page.sees("The game is saved", "#toast")
        page.click("^Close$")
    cards = [card for card in page.ask("cards")["cards"] if card["game"]["id"] > len(GAMES)]
    assert all(card["number"] > 8 for card in cards)
    assert page.ask("game", game=len(GAMES) + 1)["drawn"]


def test_review_all_takes_a_filter_that_was_set_a_moment_ago(page):
    page.open().click("My games")
    page.sees("^3 games", "#record")
    page.run(
        "arguments[0].click(); arguments[1].click()",
        page.control("^Black$"),
        page.control("Review all"),
    )
    page.sees("Reviewed 2 games", "#toast")


def test_a_deleted_game_leaves_the_lists_and_the_drill(page):
    page.open().click("^Drill")
    page.sees(r"\d+ puzzles to go")
    page.run("window.confirm = () => true")
    for opponent, left in ((RIVAL, 2), ("<img", 1)):
        page.click("My games")
        page.click(f"^{ME} – {opponent}")
        page.click("Delete from the database")
        page.sees("The game is deleted", "#toast")
        page.click("My games")
        page.sees(f"^{left} game", "#record")
    page.click("^Drill")
    page.sees("No puzzles yet")


def test_a_file_of_several_games_is_stepped_through_with_its_comments(
    browser, outflank_bin, tmp_path
):
    games = [
        {"black": name, "moves": "f5d6", "comments": {"1": f"{MARKUP} by {name}"}}
        for name in ("Ann", "Bo", "Cy")
    ]
    (tmp_path / "club.json").write_text(json.dumps(games))
    with studying(browser, outflank_bin, tmp_path, tmp_path / "club.json") as page:
        page.open().click("Next game, 2 of 3")
        page.sees_address("f5d6&black=Bo")
        page.driver.refresh()
        page.sees("^Bo", ".game h2")
        page.press(Keys.LEFT)  # The review may still move the list of moves from under a click.
        page.sees(re.escape(f"{MARKUP} by Bo"), ".comment")
        page.click("Previous game")
        page.sees("^Ann", ".game h2")


def test_a_dropped_file_is_opened_unless_it_is_meant_for_the_database(page, tmp_path):
    (tmp_path / "game.txt").write_text(WIPEOUT)
    page.open().drop_files(tmp_path / "game.txt")
    page.sees_board(Board(WIPEOUT).text())
    page.click("My games")
    page.sees("^3 games", "#record")
    page.drop_files(tmp_path / "game.txt")
    page.sees("Added 1 game", ".report")
    backup = (FIXTURES / "database-v1.jsonl").read_text().splitlines()
    (tmp_path / "backup.jsonl").write_text("\n".join([backup[0], backup[2], backup[-1]]))
    page.open().drop_files(tmp_path / "backup.jsonl")
    page.sees("Added 1 game", ".report")


def test_bad_games_are_named_and_all_can_be_exported(page, tmp_path):
    (tmp_path / "club.txt").write_text(f"f5d6a1\n\n{WIPEOUT}\n")
    page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.open().click("^Import$")
    page.choose_files(tmp_path / "club.txt")
    page.sees(r"Added 1 game\..*club.txt:1.*a1, is not legal", ".report")
    page.click("Export all")
    eventually((tmp_path / "outflank-study.jsonl").exists)
    assert WIPEOUT in (tmp_path / "outflank-study.jsonl").read_text()
