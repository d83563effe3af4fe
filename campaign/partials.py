from django.http import HttpRequest


def is_partial(request: HttpRequest) -> bool:
    """Whether htmx, or the outbox in its name, asks for part of a page."""
    return "HX-Request" in request.headers
