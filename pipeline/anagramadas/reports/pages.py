"""Render templates, in which all text is escaped, and write the pages."""

from pathlib import Path

from anagramadas.base.files import replacing
from anagramadas.base.messages import _, ngettext, using_language

PAGE_ENDINGS = (".html", ".htm")


def _figure(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else f"{value:,.{decimals}f}"


def _percent(share: float) -> str:
    """Show a share with three significant digits, and never with an exponent."""
    if 0 < share < 1e-6:
        return f"{share * 100:.8f}".rstrip("0") + "%"
    return f"{share * 100:.3g}%"


def rendered(template: str, language: str, package: str = __package__, **values: object) -> str:
    """Render one of a package's `templates`."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"figure": _figure, "percent": _percent}
    environment.globals |= {"_": _, "ngettext": ngettext, "language": language}
    with using_language(language):
        return environment.get_template(template).render(values)


def write_page(page: str, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", "replace")
