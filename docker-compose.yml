# Leniarium on PostgreSQL and Redis. See docs/operations.md.
#
#   echo "LENIARIUM_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up --scale worker=2           # on CPUs
#   docker compose --profile gpu up --scale worker=0

x-password: &password ${LENIARIUM_PASSWORD:?put a password of letters and digits in .env}

x-leniarium: &leniarium
  build: .
  init: true
  restart: unless-stopped
  environment: &environment
    LENIARIUM_DATABASE_URL: postgresql://leniarium:${LENIARIUM_PASSWORD:?}@postgres:5432/leniarium
    LENIARIUM_BROKER_URL: redis://:${LENIARIUM_PASSWORD:?}@redis:6379/0
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *leniarium
  cpu_shares: 256 # the API comes first when cores are short
  volumes: [worker-cache:/data]
  healthcheck:
    test: [CMD, leniarium, worker, --check]
    interval: 30s
    timeout: 20s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: leniarium
      POSTGRES_DB: leniarium
      POSTGRES_PASSWORD: *password
    command: [postgres, -c, max_connections=300]
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, leniarium]
      interval: 2s
      retries: 30

  # Messages are only wake-up calls, so Redis keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: *password
    command: [redis-server, --save, "", --requirepass, *password]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      retries: 30

  api:
    <<: *leniarium
    command: [leniarium, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    environment:
      <<: *environment
      LENIARIUM_TOKEN: ${LENIARIUM_TOKEN:-} # if it is empty, one is made and printed in the log
    ports: ["${LENIARIUM_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: [api:/data]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/api/health')"]
      interval: 5s
      start_period: 30s

  worker:
    <<: *worker
    command: [leniarium, worker, --device, cpu]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    build:
      context: .
      args: { TORCH_OPTIONS: "" }
    command: [leniarium, worker, --device, cuda]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

volumes:
  postgres:
  api:
  worker-cache:
