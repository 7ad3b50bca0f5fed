"""Render a template to one self-contained file. All text is escaped."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from anagramadas.files import replacing

PAGE_ENDINGS = (".html", ".htm")


def figure(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else f"{value:,.{decimals}f}"


def percent(share: float) -> str:
    """Show a share with three significant digits, however small."""
    return (
        f"{share * 100:.3g}%"
        if share >= 1e-6 or not share
        else f"{share * 100:.8f}".rstrip("0") + "%"
    )


def write_page(template: str, path: Path, **values: object) -> None:
    loader = PackageLoader("anagramadas.reports")
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"figure": figure, "percent": percent}
    with replacing(path) as draft:
        draft.write_text(environment.get_template(template).render(values), "utf-8", "replace")
