"""The page of outflank review --html, in a real browser."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from study_page import cell_names, eventually, shown_cells

from positions import GAME, TIGER
from program import Program

MARKUP = "</script><img src=x onerror=\"document.title='broken'\"><!--"


@pytest.fixture(scope="module")
def reviewed(outflank_bin, tmp_path_factory):
    run = Program(outflank_bin, tmp_path_factory.mktemp("page"))
    games = [{"black": "Zoë", "white": "Ann", "moves": GAME}, {"black": MARKUP, "moves": TIGER}]
    arguments = ["review", "-", "--depth", 2, "--json", "--html", "review.html"]
    return run.folder / "review.html", run.json(*arguments, stdin=json.dumps(games))[0]["moves"]


@pytest.fixture
def moves(reviewed):
    return reviewed[1]


@pytest.fixture
def page(browser, reviewed):
    browser.get(reviewed[0].as_uri())
    yield browser
    assert browser.get_log("browser") == []


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def test_the_keyboard_steps_through_the_game(page, moves):
    press(page, Keys.LEFT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert shown_cells(page) == moves[2]["board"][:64]
    press(page, Keys.END, Keys.RIGHT)
    assert "Black has 41 discs and White 23" in page.find_element(By.ID, "comment").text
    press(page, Keys.HOME)
    assert shown_cells(page) == moves[0]["board"][:64]


def test_a_mistake_shows_the_better_move(page, moves):
    mistake = next(move for move in moves if move["loss"] >= 2)
    press(page, "m")
    assert cell_names(page)[mistake["best"]].endswith("the better move")
    assert "played in the game, a" in cell_names(page)[mistake["move"]]
    assert f"{mistake['best']} is better" in page.find_element(By.ID, "comment").text


def test_a_click_on_the_graph_or_the_table_goes_to_that_move(page, moves):
    marks = eventually(lambda: page.find_elements(By.CSS_SELECTOR, ".graph circle"))
    mistakes = [move for move in moves if move["loss"] >= 2]
    assert len(marks) == len(mistakes)
    ActionChains(page, duration=0).click(marks[-1]).perform()
    assert shown_cells(page) == mistakes[-1]["board"][:64]
    page.find_elements(By.CSS_SELECTOR, "#list tbody tr")[-5].click()
    assert shown_cells(page) == moves[-5]["board"][:64]


def test_names_stay_text_and_nothing_else_is_loaded(page):
    Select(page.find_element(By.ID, "games")).select_by_index(1)
    assert page.find_element(By.ID, "title").text.startswith(MARKUP)
    assert MARKUP in page.find_element(By.ID, "players").text
    assert not page.find_elements(By.CSS_SELECTOR, "img, [src], link[rel=stylesheet]")
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0
