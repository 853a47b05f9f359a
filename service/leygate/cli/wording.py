"""Places, dates and notes, as every result prints them."""

from typing import Any

from leygate.cli.flags import Body
from leygate.cli.orders import Order
from leygate.maps.chart import Chart
from leygate.maps.models import Place
from leygate.maps.paths import ENDINGS
from leygate.phrases import DAY, HOUR
from leygate.refusals import Refusal


def asked_place(place: Body | Place, order: Order) -> str:
    try:
        return place_path(order.locate(place), order.chart)
    except Refusal:
        # The map has changed since the plan was made, or the place is hidden.
        return "a place that the map does not show"


def place_path(place: Any, chart: Chart[Any]) -> str:
    if not place.system:
        return chart.title(place)
    names = [chart.name(place.system)]
    if place.region:
        names.append(chart.title(place.model_copy(update={"site": None})))
    if place.site:
        names.append(chart.title(place))
    names += [word for word, field in ENDINGS.items() if getattr(place, field, False)]
    return "/".join(names)


def clock(minute: int) -> str:
    days, minutes = divmod(minute, DAY)
    return f"day {days:>3} {minutes // HOUR:02}:{minutes % HOUR:02}"


def date(minute: int) -> str:
    return " ".join(clock(minute).split())


def notes(result: Any) -> list[str]:
    return [f"Note: {notice.text}" for notice in result.notices if notice.text not in result.summary]
