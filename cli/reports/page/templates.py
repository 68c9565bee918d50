"""Filling in a page's template."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

import jinja2

from fcq.cli.reports.phrasing import duration
from fcq.cli.terminal.writing import plural
from fcq.solver.version import VERSION

FOLDER = Path(__file__).parent


def rendered(template: str, scripts: Sequence[str] = (), folder: Path = FOLDER, **values: object) -> str:
    """The page gets its `script` with the hash that allows it. Files not in `folder` are the report's."""
    loader = jinja2.FileSystemLoader([folder, FOLDER])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": "{:,}".format, "plural": plural, "duration": duration}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    script = "\n".join(['"use strict";', *(loader.get_source(environment, name)[0] for name in scripts)])
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = environment.get_template(template).render(
        values, version=VERSION, script=script, script_hash=script_hash
    )
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"  # whatever the terminal's encoding
