"""A seat's view and news as HTML, with the exported page's own macros."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import segno
from attrs import asdict, evolve
from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from lowband.core.english import capital
from lowband.core.events import EVERYONE, GM, Event, only, sees
from lowband.core.game import percent
from lowband.core.names import fold
from lowband.log.exports import page, typography
from lowband.log.exports.passages import Passage, passages
from lowband.play.seats import Role
from lowband.play.views import Told, View
from lowband.ui.web.room import Played

__all__ = ["parts", "reply", "story", "whole"]


def _qr(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@cache
def _templates() -> Environment:
    templates = page.environment(PackageLoader(__package__, "templates"))
    templates.auto_reload = False
    templates.filters.update(capital=capital, columns=typography.columns, qr=_qr)
    templates.filters.update(percent=lambda share: percent(Fraction(share)))
    # The panels say much the same on every screen, and turn after turn.
    templates.filters.update(words=lru_cache(512)(typography.words))
    templates.filters.update(lines=lru_cache(256)(typography.lines))
    templates.globals.update(EVERYONE=EVERYONE, GM=GM, only=only, sees=sees)
    return templates


def _macro(template: str, name: str, *values: object) -> Markup:
    return Markup(getattr(_templates().get_template(template).module, name)(*values).strip())


def whole(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def _passages(events: Sequence[Event], viewer: str, advised: bool) -> list[Passage]:
    return list(passages(events, viewer, mechanics=True, advised=advised))


@lru_cache(32)  # Most seats are told the same.
def _moment(turn: Told, viewer: str, advised: bool) -> Markup:
    by_model = "story" if turn.is_a_models else None
    events = [evolve(e, kind="model") if e.kind == by_model else e for e in turn.events]
    return _macro("story.html", "moment", turn.turn, _passages(events, viewer, advised))


def story(turns: Iterable[Told], view: View) -> Markup:
    """Only the host is given the advice that names a command."""
    viewer = GM if view.viewer == GM else EVERYONE  # Players who are told the same share a drawing.
    return Markup().join(_moment(turn, viewer, view.seat.is_gm) for turn in turns)


def reply(played: Played) -> dict[str, Any]:
    said = [_passages([e], EVERYONE, True) if e.logged else e for e in played.events]
    return {
        "ok": played.ok,
        "caution": played.caution,
        "draft": played.draft,
        "cursor": played.cursor,
        "notes": _macro("story.html", "notes", said),
        "alert": _macro("story.html", "alert", played),
    }


def parts(view: View, model_says: str | None) -> dict[str, Markup]:
    """The HTML of each part of a screen that can change, by its element's id."""
    seat = view.seat
    meters = page.gauges({key: asdict(meter) for key, meter in view.meters.items()})
    sheets = [s for s in view.sheets if seat.is_gm or fold(s.name) == fold(seat.character)]
    drawn = {
        "scene": typography.words(view.scene),
        "gauges": _macro("parts.html", "gauges", meters),
        "offer": _macro("parts.html", "offer", view),
        "panels": _macro("panels.html", "panels", view, sheets),
    }
    if seat.role is not Role.TABLE:
        drawn["actions"] = _macro("parts.html", "actions", view)
    if seat.is_gm:
        drawn["model"] = _macro("parts.html", "model", model_says)
    return drawn
