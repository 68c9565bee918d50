# Redis and workers on one machine. docs/fleet.md has the rest.
#
#   echo "FCQ_REDIS_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up --build --detach --scale worker=4
#   docker compose run --rm fcq submit boards --wait
name: fcq

x-fcq: &fcq
  image: fcq
  pull_policy: never
  environment:
    FCQ_REDIS_URL: redis://:${FCQ_REDIS_PASSWORD:?put FCQ_REDIS_PASSWORD in .env, in letters and digits}@redis
  depends_on:
    redis: { condition: service_healthy }
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  redis:
    image: redis:7.2-bookworm
    user: redis
    # The password goes in by standard input, so that no process list shows it.
    command:
      - sh
      - -c
      - |
        exec redis-server /etc/fcq/redis.conf - <<END
        requirepass "$$REDISCLI_AUTH"
        END
    environment:
      REDISCLI_AUTH: ${FCQ_REDIS_PASSWORD:?put FCQ_REDIS_PASSWORD in .env, in letters and digits}
    volumes:
      - ./deploy/redis.conf:/etc/fcq/redis.conf:ro
      - redis-data:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli exists fcq:jobs | grep -qx '[01]'"] # a read: PING fails on a full disk
      interval: 5s
      start_period: 5m
    restart: unless-stopped

  # One core each, so that --scale says how many cores to use.
  worker:
    <<: *fcq
    build: { context: ., dockerfile: deploy/Dockerfile } # for all: parallel builds of one name collide
    command: [worker, --concurrency, "1"]
    mem_limit: ${FCQ_WORKER_MEMORY:-1280m}
    healthcheck:
      test: [CMD, fcq, health, --worker]
      interval: 60s
      timeout: 15s
      start_period: 30s
    stop_grace_period: 30s
    restart: unless-stopped

  # Any other command. It sees the folder FCQ_FILES, by default this one, as its own.
  fcq:
    <<: *fcq
    profiles: [commands]
    command: [status]
    working_dir: /files
    volumes: ["${FCQ_FILES:-.}:/files"]

  metrics:
    <<: *fcq
    profiles: [metrics]
    command: [metrics, --port, "9464", --bind, 0.0.0.0]
    ports: ["127.0.0.1:9464:9464"]
    restart: unless-stopped

  # The hint service and the page, at http://localhost:8052/. It has no password, so only this machine reaches it.
  serve:
    <<: *fcq
    command: [serve, --bind, 0.0.0.0]
    ports: ["127.0.0.1:8052:8052"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8052/health')"]
      interval: 60s
      timeout: 15s
    stop_grace_period: 15s
    restart: unless-stopped

volumes:
  redis-data:
