"""Pages in headless Chromium."""

import pytest
from selenium import webdriver
from selenium.webdriver import Keys

from tests.serve.odd_words import LEMMAS, MARKUP
from tests.support import program
from tests.support.running import wait_until


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ("--headless=new", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        yield driver


def emulate(browser, width=1280, scripts=True):
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})


def find(browser, selector):
    return browser.find_elements("css selector", selector)


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def test_suggestions_by_keyboard(chromium, server):
    emulate(chromium)
    chromium.get(f"{server.url}doc/entry/rat-n.html")
    press(chromium, Keys.TAB, Keys.TAB, Keys.TAB, "MOU")
    wait_until(lambda: find(chromium, "#suggestions")[0].text == "mouse noun, 2 senses")
    press(chromium, Keys.DOWN, Keys.ENTER)
    wait_until(lambda: chromium.current_url.endswith("/doc/entry/mouse-n.html"))
    first, second = find(chromium, ".sense")
    assert first.rect["y"] == second.rect["y"]
    assert find(chromium, ".ego")[0].rect["height"] > 100


def test_search_and_query_without_javascript(chromium, odd_server):
    emulate(chromium, scripts=False)
    chromium.get(odd_server.url)
    find(chromium, "[name=q]")[0].send_keys("ac/", Keys.ENTER)
    wait_until(lambda: find(chromium, ".results a"))
    assert not find(chromium, "#suggestions")
    find(chromium, ".results a")[0].click()
    wait_until(lambda: chromium.title.startswith("AC/DC"))

    chromium.get(f"{odd_server.url}sparql")
    find(chromium, "textarea")[0].clear()
    find(chromium, "textarea")[0].send_keys(
        'SELECT * { ?e rdfs:label "C#"@en }', Keys.TAB, Keys.ENTER
    )
    wait_until(lambda: find(chromium, "td a"))
    assert "query=" in chromium.current_url
    find(chromium, "td a")[0].click()
    wait_until(lambda: chromium.current_url.endswith("/lex/doc/entry/C~23-n.html"))


def test_pages_fit_a_phone_and_load_only_from_the_site(chromium, odd_server):
    emulate(chromium, width=360)
    chromium.get_log("browser")
    paths = "", "lexicon", "sparql", "dumps/", "shapes", "corpus", ".well-known/void", "search?q=a"
    for path in (*paths, "entry/apple-n", f"sense/{LEMMAS[MARKUP]}-n-0"):
        chromium.get(odd_server.url + path)
        assert chromium.execute_script("return document.documentElement.scrollWidth") <= 360, path
        loaded = chromium.execute_script("return performance.getEntriesByType('resource')")
        assert loaded and all(one["name"].startswith(odd_server.url) for one in loaded)
        assert chromium.get_log("browser") == []


def test_right_to_left_text(chromium, odd_server):
    emulate(chromium)
    chromium.get(f"{odd_server.url}entry/עכבר-n")
    assert find(chromium, "h1 bdi")[0].value_of_css_property("direction") == "rtl"
