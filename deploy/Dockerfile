# From the root of the repository: docker build -f deploy/Dockerfile -t fcq .
# It builds on x86-64 and ARM alike, and the image runs on any processor of its kind.
FROM python:3.11-bookworm AS build
COPY . /source
RUN python -m venv /opt/fcq \
    && /opt/fcq/bin/pip install --no-cache-dir /source \
    && /opt/fcq/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim-bookworm
COPY --from=build /opt/fcq /opt/fcq
RUN useradd --uid 10001 --user-group --create-home fcq
ENV PATH=/opt/fcq/bin:$PATH
USER 10001:10001
WORKDIR /home/fcq
ENTRYPOINT ["fcq"]
CMD ["worker"]
