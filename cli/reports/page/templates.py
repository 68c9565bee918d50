"""Filling in a page's template."""

from pathlib import Path

import jinja2

from fcq.cli.reports.phrases.records import duration
from fcq.cli.terminal.writing import plural
from fcq.solver.version import VERSION

FOLDER = Path(__file__).parent


def rendered(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "plural": plural, "duration": duration}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template(template).render(values, version=VERSION)
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"  # whatever the terminal's encoding
