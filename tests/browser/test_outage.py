"""The service hangs, goes away and comes back."""

from playwright.sync_api import expect

from tests.browser.desk import AETHER, VOID_GATE

# The page's own time-out, sped up for calls that are never answered.
HASTE = """() => {
    const timeout = AbortSignal.timeout;
    AbortSignal.timeout = (ms) => timeout.call(AbortSignal, window.isHasty ? ms / 50 : ms);
    window.isHasty = true;
}"""


def test_a_service_that_hangs_is_said_to_and_the_plan_comes_when_it_is_back(desk, page):
    desk.load(AETHER)
    held = []
    page.route("**/v1/*", lambda route: held.append(route))
    page.evaluate(HASTE)
    desk.control("From system").select_option("anvil")
    desk.control("To system").select_option("clinker")
    expect(page.locator("#warnings")).to_contain_text("does not answer")
    page.evaluate("window.isHasty = false")
    page.unroute_all(behavior="ignoreErrors")
    expect(desk.cards).to_have_count(1)
    desk.drawn()
    expect(page.locator(".problem")).to_have_count(0)


def test_a_roll_that_failed_is_never_made_later(desk, page):
    desk.load(VOID_GATE)
    desk.click("anvil", "dross")
    expect(desk.button("Roll route A")).to_be_enabled()
    desk.drawn()
    page.route("**/v1/*", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"))
    desk.press("Roll route A")
    expect(page.locator("#routes")).to_contain_text("did not answer, so nothing was changed")
    page.unroute_all()
    expect(page.locator(".problem")).to_have_count(0)
    expect(desk.button("Roll route A")).to_be_enabled()
    assert desk.download("campaign")["log"] == []


def test_a_page_that_opens_without_the_service_still_gives_up_its_campaign(desk, page):
    desk.load(AETHER)
    page.route("**/v1/*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#warnings")).to_contain_text("does not answer")
    assert desk.download() == AETHER
    page.unroute_all()
    desk.drawn()
