"""`--redis-url`, apart from the queue so that a command can offer it without importing Redis."""

import os
import sys

import click


def _out_of_sight(ctx: click.Context, option: click.Parameter, url: str | None) -> str | None:
    """Start again with a URL that holds a password in the environment, where `ps` does not show it."""
    hidden = {url: "", f"--redis-url={url}": "--redis-url="}
    if url and "@" in url and not hidden.keys().isdisjoint(sys.orig_argv):
        words = [hidden.get(word, word) for word in sys.orig_argv[1:]]
        os.execve(sys.executable, [sys.executable, *words], os.environ | {"FCQ_REDIS_URL": url})
    return url


redis_option = click.option(
    "--redis-url",
    metavar="URL",
    callback=_out_of_sight,
    help="A shared Redis server. A URL with a password is safer in FCQ_REDIS_URL.  "
    "[default: FCQ_REDIS_URL, or a private server]",
)
