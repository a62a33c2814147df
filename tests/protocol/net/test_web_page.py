"""The page of docs/server.md, in a real browser and from another origin than the server's."""

import functools
import http.server
import re
import threading
from pathlib import Path

import pytest

from outflank import Board
from protocol_support import PATIENCE

MANUAL = (Path(__file__).parents[3] / "docs" / "server.md").read_text()


@pytest.fixture
def server(serve, browser, tmp_path):
    """The browser shows the page, which asks this server."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        origin = f"http://127.0.0.1:{site.server_port}"
        started = serve("--cors-origin", origin)
        page = re.search(r"```html\n(.*?)```", MANUAL, re.DOTALL)[1]
        (tmp_path / "index.html").write_text(page.replace("127.0.0.1:5000", started.address))
        threading.Thread(target=site.serve_forever).start()
        try:
            browser.set_script_timeout(PATIENCE)
            browser.get(origin)
            yield started
        finally:
            site.shutdown()


def test_the_page_plays_a_whole_game(browser, server):
    thoughts = browser.execute_async_script(
        """const done = arguments[0], thoughts = new Set();
        setInterval(() => {
          thoughts.add(element("thought").textContent);
          document.querySelector("button")?.click();
          if (element("status").textContent.includes("Game over")) done(thoughts.size);
        }, 10);
        """
    )
    board = Board(browser.execute_script("return moves"))
    assert board.is_game_over()
    assert "".join(browser.find_element("id", "board").text.split()) == board.text()[:64]
    assert thoughts > 10


def test_an_event_source_that_is_left_open_does_not_search_again(browser, server):
    finals = browser.execute_async_script(
        """const [url, done] = arguments, source = new EventSource(url);
        let finals = 0;
        source.onmessage = (event) => (finals += JSON.parse(event.data).final !== false);
        source.onerror = () => (source.readyState === source.CLOSED || finals > 1) && done(finals);
        """,
        f"http://{server.address}/v1/analyse?moves=f5&book=false&depth=3",
    )
    assert (finals, server.metric("answers_total")) == (1, 1)
