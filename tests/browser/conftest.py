import pytest
from playwright.sync_api import expect, sync_playwright

import chromium
from pagekit import App

expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def site():
    with chromium.our_site() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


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
