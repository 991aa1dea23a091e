import pytest
from playwright.sync_api import expect, sync_playwright

import chromium
from pagekit import App

expect.set_options(timeout=45_000)

# Optimising the interpreter costs each page a second of CPU, which a test is too short to win back.
BASELINE_WASM = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"


@pytest.fixture(scope="session")
def site():
    with chromium.our_site() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, BASELINE_WASM)


@pytest.fixture
def new_app(browser, site):
    """Gives pages that have not been visited yet. A script error in any of them fails the test."""
    contexts, errors = [], []

    def make(context=None, **options):
        if not context:
            contexts.append(
                context := browser.new_context(**{"viewport": {"width": 1200, "height": 800}} | options)
            )
            context.set_default_timeout(45_000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return App(page, site)

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def app(new_app):
    return new_app().visit()
