"""The site's addresses: the `ROUTES` of every module in `views`."""

import importlib
import pkgutil
import re
from functools import cache

from harld.serve import views
from harld.serve.messages import Route


@cache
def all_routes() -> dict[re.Pattern[str], Route]:
    names = (f"{views.__name__}.{found.name}" for found in pkgutil.iter_modules(views.__path__))
    routes = (route for name in names for route in importlib.import_module(name).ROUTES)
    return {re.compile(route.pattern): route for route in routes}


def find_route(path: str) -> tuple[Route, dict[str, str]] | None:
    for pattern, route in all_routes().items():
        if match := pattern.fullmatch(path):
            return route, match.groupdict()
    return None
