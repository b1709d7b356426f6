"""The figures' own scripts and request handler, on a page that has no Jupyter."""

import contextlib
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers import figures
from helpers.live.handler import PAGE, Handler, script
from tests.browser import lab
from tests.live.toy import toy

expect.set_options(timeout=60_000)
MOUNT = """async ([script, parts, opening]) => {
    const module = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
    const values = {parts, opening: {...opening, picture: Uint8Array.from(opening.picture)}};
    let receive;
    const model = {
        get: (name) => values[name],
        on: (_type, listener) => (receive = listener),
        off: () => {},
        send: (request) => answer(request).then(([reply, buffers]) =>
            receive(reply, buffers.map((text) => Uint8Array.from(text, (c) => c.charCodeAt(0))))),
    };
    module.default.render({model, el: document.body});
}"""


@contextlib.contextmanager
def mounted(browser, figure, size=(1000, 700)):
    session = figure._session
    handler = Handler(session)

    def answer(request):
        reply, buffers = handler.answer(request)
        return [reply, [content.decode("latin-1") for content in buffers]]

    opening = handler.opening(session.paint(session.width))
    opening["picture"] = list(opening["picture"])
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.expose_function("answer", answer)
        page.add_style_tag(path=PAGE / "figure.css")
        page.evaluate(MOUNT, [script(), handler.parts(), opening])
        lab.wait_until_sharp(root := page.locator(".logit-figure"))
        yield root
        assert errors == []


def press(figure, key, times=1):
    with lab.answered(figure):
        for _time in range(times):
            figure.locator(".logit-stage").press(key)
    return lab.handles(figure)[0][0][0]


def test_an_arrow_key_turns_back_at_once_from_a_handles_limit(browser):
    def move(state, _index, x, _y):
        state.points[0, 0] = min(x, 0.3)

    limited = toy()
    object.__setattr__(limited._session.plan.drags[0], "move", move)
    with mounted(browser, limited) as figure:
        at_the_limit = press(figure, "ArrowRight", 12)
        assert limited._session.state.points[0, 0] == 0.3
        assert press(figure, "ArrowLeft") < at_the_limit
        assert limited._session.state.points[0, 0] == pytest.approx(0.275, abs=0.001)


def test_arrow_keys_still_pull_a_handle_out_of_a_snap(browser):
    def move(state, _index, x, _y):
        state.points[0, 0] = round(x / 0.2) * 0.2

    snapping = toy()
    object.__setattr__(snapping._session.plan.drags[0], "move", move)
    with mounted(browser, snapping) as figure:
        start = lab.handles(figure)[0][0][0]
        assert press(figure, "ArrowRight") == start
        assert any(press(figure, "ArrowRight") > start for _time in range(5))
        assert any(press(figure, "ArrowLeft") == start for _time in range(5))


def test_on_a_phone_the_second_panel_is_in_view_while_the_first_is_dragged(browser):
    def seen(element):
        image = Image.open(io.BytesIO(element.screenshot())).convert("L")
        return np.asarray(image.resize((40, 30)), dtype=int)

    with mounted(browser, figures.sigmoid_boundary(), (390, 664)) as figure:
        frame, rest = figure.locator(".logit-frame"), figure.locator(".logit-rest")
        expect(rest).to_be_in_viewport(ratio=1)
        before = seen(rest)
        with lab.answered(figure):
            lab.drag(figure.page, lab.handles(figure)[0][0], (-40, 10))
        copy = seen(rest)
        assert np.abs(copy - before).max() > 10
        rest.click()
        assert frame.evaluate("(f) => f.scrollLeft + f.clientWidth >= f.scrollWidth - 1")
        assert np.abs(seen(frame) - copy).mean() < 2
        figure.page.set_viewport_size({"width": 1000, "height": 700})
        expect(rest).to_have_count(0)
