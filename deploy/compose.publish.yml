# Lets other machines reach Redis, on the one address of this machine that you name:
#
#   FCQ_REDIS_BIND=10.0.0.1 docker compose -f docker-compose.yml -f deploy/compose.publish.yml up --detach
services:
  redis:
    ports: ["${FCQ_REDIS_BIND:?name this machine's private address in FCQ_REDIS_BIND}:6379:6379"]
