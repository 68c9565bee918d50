"""A real `fcq serve`, and requests to it."""

import http.client
import json
import re
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    @property
    def json(self):
        return json.loads(self.text)


class Service:
    def __init__(self, process):
        """`process` was started with `--port 0`."""
        self.process, self.said = process, ""
        while not (found := re.search(r"Serving at http://\S+:(\d+)/", self.said)):
            line = process.stderr.readline()
            assert line, self.said
            self.said += line
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def ask(self, path, body=None, method=None, **headers):
        data = json.dumps(body) if isinstance(body, dict) else body
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, data, headers)
            reply = connection.getresponse()
            return Reply(reply.status, reply.read().decode(), reply.headers)
        finally:
            connection.close()
